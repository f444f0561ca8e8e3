"""CONFIG."""

from commands.request import Request
from commands.verb import Form
from commands.verbs.sysop.declare import sysop_verb
from door.screen.marks import Style, styled
from door.settings.layers import Setting
from door.settings.printing import format_brief, format_items
from door.settings.scalars import allowed


def _line(request: Request, setting: Setting) -> str:
    source = styled(Style.QUIET, f"({request.node.config.layers.source(setting.key)})")
    return f"{setting.key} = {format_brief(setting.value_in(request.node.settings))} {source}"


def _report(request: Request, setting: Setting) -> None:
    request.say(_line(request, setting))
    if setting.needs_restart:
        request.say("  A change to it needs a restart, and a node's own flag comes first.")


async def show(request: Request, key: str | None = None) -> None:
    layers = request.node.config.layers
    settings = layers.matching(key) if key else list(layers.by_key.values())
    if len(settings) > 1:
        request.say("\n".join(_line(request, setting) for setting in settings))
        request.say("CONFIG and a key explains it, and a value after that sets it.")
        return
    [setting] = settings
    _report(request, setting)
    for item in format_items(setting.value_in(request.node.settings)):
        request.say(f"  {item}")
    how = f"It can be {allowed(setting.kind)}" if setting.name else "Only the settings file can change it"
    request.say(f"  {setting.description}.\n  {how}.")


async def set_value(request: Request, key: str, value: str) -> None:
    _report(request, await request.node.config.set(request.player.name, key, value))
    _warn(request)


async def clear(request: Request, key: str) -> None:
    _report(request, await request.node.config.clear(request.player.name, key))


async def reload(request: Request) -> None:
    changed = await request.node.config.reload(request.player.name)
    request.say("The files are reloaded.")
    for setting in changed:
        _report(request, setting)
    _warn(request)


def _warn(request: Request) -> None:
    for warning in (*request.node.arcade.warnings(), *request.node.decor.problems):
        request.refuse(f"Note: {warning}")


VERBS = (
    sysop_verb(
        "CONFIG",
        "Show or change the settings, on every node at once",
        Form("", show),
        Form("RELOAD", reload),
        Form("<key>", show),
        Form("<key> DEFAULT", clear),
        Form("<key> <value>", set_value),
        detail="A value is kept until DEFAULT clears it. RELOAD reads the site's files again.",
        slash_only=False,
    ),
)
