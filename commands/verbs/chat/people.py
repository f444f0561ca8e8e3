"""Who is here, and what they tell of themselves."""

from datetime import UTC, datetime

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC, named
from door.errors import Refusal
from door.screen.marks import Style, styled
from door.screen.who_lines import WIDTH, WhoRow, idle_text, who_text
from door.services.chat import Whereabouts
from door.store.profiles import Profile
from door.words import count, duration, listed

PAGE = 500  # a whole node's callers at once could overflow the reader's output


async def who(request: Request, page: int | None) -> None:
    node = request.node
    logins = await node.presence.online(guests=await node.accounts.is_sysop(request.player.id))
    guest_of = await node.store.guests.table_numbers([login.player for login in logins if login.guest])
    page, pages = 1 if page is None else page, max(1, -(-len(logins) // PAGE))
    if not 1 <= page <= pages:
        raise Refusal(f"The list has {count(pages, 'page')}. WHO shows the first.")
    now = node.clock.now()
    rows = [
        WhoRow(
            login.name,
            login.transport,
            login.node_name,
            now - login.since,
            idle_s,
            tables,
            profile.away is not None,
            guest_of.get(login.player),
        )
        for login, profile, idle_s, tables in await node.chat.people.whereabouts(
            logins[(page - 1) * PAGE : page * PAGE]
        )
    ]
    request.say(styled(Style.HEADING, f"{count(len(logins), 'caller')} online:"))
    request.say(who_text(rows, min(WIDTH, request.caller.terminal.columns - 1)))
    if page < pages:
        request.say(f"Page {page} of {pages}. WHO {page + 1} shows the next.")


async def whois(request: Request, name: str) -> None:
    node = request.node
    other = await named(request, name)
    account = await node.accounts.require(other.name)
    found = await node.chat.people.locate(other.id)
    profile = found.profile if found else await node.chat.people.profile(other.id)
    lines = [f"Bio: {profile.bio}"] * bool(profile.bio)
    lines += (
        await _online_lines(request, found) if found else [f"Offline, and {_last_seen(request, profile)}."]
    )
    lines += ["You are ignoring them."] * (other.id in request.chat.ignored)
    if bots := await node.store.bots.of(other.id):
        lines.append(f"Owns {listed([each.name for each in bots])}.")
    if bot := await node.store.bots.get(other.id):
        lines.append(f"A bot, owned by {bot.owner_name}.")
    since = datetime.fromtimestamp(account.created_at, UTC).date()
    request.say(f"{styled(Style.NAME, other.name)}, {'a sysop, ' * account.sysop}a member since {since}")
    request.say("\n".join(f"  {line}" for line in lines))


async def _online_lines(request: Request, found: Whereabouts) -> list[str]:
    node, (login, profile, idle_s, tables) = request.node, found
    idle = f", idle for {idle_text(idle_s)}" if idle_s >= 60 else ""
    online = duration(node.clock.now() - login.since)
    lines = [f"Online for {online} by {login.transport} on {login.node_name}{idle}."]
    if channel := await node.chat.channels.visible(request.player, profile.channel):
        lines.append(f"In {channel.name}.")
    if tables:
        lines.append(f"At table{'s' * (len(tables) > 1)} {listed([str(number) for number in tables])}.")
    if profile.away is not None:
        lines.append(f"Away: {profile.away}" if profile.away else "Away.")
    if await request.is_sysop():
        lines.append(f"Address: {login.address}")
    return lines


def _last_seen(request: Request, profile: Profile) -> str:
    if profile.active_at is None:
        return "has never called"
    when = datetime.fromtimestamp(profile.active_at, UTC)
    ago = duration(request.node.clock.now() - profile.active_at)
    return f"was last seen {ago} ago ({when:%Y-%m-%d %H:%M} UTC)"


async def seen(request: Request, name: str) -> None:
    people, other = request.node.chat.people, await named(request, name)
    if found := await people.locate(other.id):
        idle = f", idle for {idle_text(found.idle_s)}" if found.idle_s >= 60 else ""
        request.say(f"{other.name} is online now{idle}.")
    else:
        request.say(f"{other.name} {_last_seen(request, await people.profile(other.id))}.")


async def show_bio(request: Request) -> None:
    bio = (await request.node.chat.people.profile(request.player.id)).bio
    request.say(f"Your bio: {bio}" if bio else "You have no bio. /BIO and some text writes one.")


async def set_bio(request: Request, text: str) -> None:
    await request.node.chat.people.set_bio(request.player.id, text)
    request.say(f"Your bio is saved. /WHOIS {request.player.name} shows it.")


async def clear_bio(request: Request) -> None:
    await request.node.chat.people.set_bio(request.player.id, "")
    request.say("Your bio is cleared.")


async def go_away(request: Request, reason: str | None) -> None:
    if reason is None and request.chat.away:
        await come_back(request)
        return
    await request.chat.go_away(reason or "")
    request.say("You are marked as away, until you chat or type /BACK.")
    if any(not followed.watching for followed in request.tables):
        request.say("You are still dealt in, unless you SITOUT.")


async def come_back(request: Request) -> None:
    if not request.chat.away:
        raise Refusal("You aren't marked as away.")
    await request.chat.end_away()


VERBS = (
    Verb(
        "WHO",
        TOPIC,
        "List the callers who are online",
        (Form("[<page>]", who),),
        detail="Each is shown with their node, idle time and tables.",
    ),
    Verb("WHOIS", TOPIC, "Show a caller's bio, and where they are", (Form("<name>", whois),)),
    Verb("SEEN", TOPIC, "Say when a caller was last here", (Form("<name>", seen),), slash_only=True),
    Verb(
        "BIO",
        TOPIC,
        "Show, clear or write what WHOIS says about you",
        (Form("", show_bio), Form("OFF", clear_bio), Form("<text>", set_bio)),
        slash_only=True,
    ),
    Verb(
        "AWAY",
        TOPIC,
        "Mark yourself as away",
        (Form("OFF", come_back), Form("[<reason>]", go_away)),
        detail="Those who whisper to you or page you are told. Chatting, or /BACK, ends it.",
        slash_only=True,
    ),
    Verb("BACK", TOPIC, "Stop being marked as away", (Form("", come_back),), slash_only=True),
)
