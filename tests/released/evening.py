"""An evening at a card room that is stopped in mid-play. `pin.py` runs it inside release 0.1.0.

Every import here is the release's, so this file stays as it is when today's modules move.
"""

import asyncio
import json
import re
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from door import messages
from door.games.contract import Player
from door.games.paigow import events as pai_gow
from door.games.paigow.payouts import Wagers
from door.games.poker import events as poker
from door.games.video import events as video
from door.messages import house
from door.services import arcade, floor
from door.services.node import Node, all_games
from tests.support.client import Client
from tests.support.pub import Pub

VARIANTS = re.findall(r"(?m)^(\w+):", Path("data/variants.yaml").read_text())
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Mal", "Bill", "BiII")
BOARDS = "boards:\n  - {id: OWL, addresses: [127.0.0.1], name_field: 2, secret: let me in}\n"


class Evening:
    def __init__(self, pub, callers):
        self.pub = pub
        self.callers = callers
        self.scenes = {}  # the number of each scene's hand

    async def type(self, script):
        """Lines such as `Ann: deal`, between semicolons. Returns the last one's answer."""
        for step in script.split(";"):
            name, line = step.strip().split(": ", 1)
            await self.callers[name].news()
            answer = await self.callers[name].do(line)
            await self.pub.settle()
        return answer

    async def table(self, game, *seats):
        """The first seat opens it. A seat is a name, and perhaps a buy-in."""
        (dealer, _, chips), *others = (seat.partition(" ") for seat in seats)
        number = re.search(r"able (\d+)", await self.type(f"{dealer}: start {game} {chips}"))[1]
        await self.type(f"{dealer}: delay 3600")
        for name, _, chips in others:
            await self.type(f"{name}: join {number} {chips}")

    async def latest(self):
        hands = self.pub.node.store.hands
        return await hands.load((await hands.recent(1))[0])

    async def note(self, scene, status="settled"):
        hand = await self.latest()
        assert hand.status == status and hand.id not in self.scenes.values(), (scene, hand)
        self.scenes[scene] = hand.id

    async def play_out(self, *names):
        """One bet, and then calls. Everyone draws a card."""
        opened = False
        for _ in range(100):
            for name in names:
                if (await self.latest()).status != "playing":
                    return
                turn = await self.type(f"{name}: turn")
                if "Your turn to draw" in turn:
                    await self.type(f"{name}: discard 1")
                elif not opened and (bet := re.search(r"BET \d+", turn)):
                    opened = await self.type(f"{name}: {bet[0]}")
                elif "Your turn" in turn:
                    await self.type(f"{name}: call")

    async def poker(self):
        for game in VARIANTS:
            names = ("Ann",) if game == "classic" else ("Ann", "Bob")
            await self.table(game, *names)
            await self.type("Ann: deal")
            await self.play_out(*names)
            await self.note(game)
            await self.type("; ".join(f"{name}: quit" for name in names))
        await self.table("draw", "Ann", "Bob")
        await self.type("Ann: jokers on; Ann: wild 2; Ann: aces low; Ann: ties suit; Ann: deal")
        await self.play_out("Ann", "Bob")
        await self.note("house rules")
        await self.type("Ann: wait 20; Ann: hold; Ann: unhold; Ann: deal")
        await self.pub.clock.advance(21)
        await self.note("timed out")
        await self.type("Bob: quit")

    async def old_rules(self):
        """Hands that later rules would pay or deal otherwise. The dealer has the first button."""
        for scene, seats, moves in (
            ("raise and fold", ("Cy", "Di"), "Cy: raise 150; Cy: fold"),
            ("raise and quit", ("Cy", "Di"), "Cy: raise 150; Cy: quit"),
            ("raise and fold of three", ("Cy", "Di", "Ed"), "Cy: raise 50; Cy: fold; Di: fold"),
            ("short big blind", ("Cy", "Di", "Ed 7"), "Cy: call; Di: call"),
            ("all-in run-out", ("Cy 60", "Di 40", "Ed 20"), "Cy: allin; Di: call; Ed: call"),
        ):
            names = [seat.split()[0] for seat in seats]
            await self.table("holdem", *seats)
            await self.type("; ".join(["Cy: blinds 5 10", *(f"{name}: sitin" for name in names)]))
            await self.type(f"Cy: deal; {moves}")
            await self.play_out(*names)
            await self.note(scene)
            await self.type("; ".join(f"{name}: quit all" for name in names))
        await self.table("draw", "Cy", "Di")
        await self.type("Cy: deal; Di: bet 5; Ann: kill all")
        await self.note("killed", "void")

    async def casino(self):
        for scene, script in (
            ("video", "Flo: video; Flo: deal; Flo: hold 1 2"),
            ("video deuces", "Flo: quit; Flo: video deuces; Flo: deal 2; Flo: hold none"),
        ):
            await self.type(script)
            await self.note(scene)
        await self.type("Flo: practice on; Flo: deal; Flo: stand; Flo: practice off; Flo: quit")
        await self.note("video practice")
        for table in ("paigow", "ez", "nopush", "faceup"):
            side_bets = "Gus: bet 5 fortune;" + " Gus: bet 2 pushace;" * (table == "faceup")
            await self.type(f"Gus: join {table}; {side_bets} Gus: bet 20; Gus: house; Gus: stop")
            await self.note(f"pai gow {table}")

    async def house(self):
        pem = Ed25519PrivateKey.from_private_bytes(bytes(32)).private_bytes(
            Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
        )
        key = asyncssh.import_private_key(pem).export_public_key().decode().strip()
        await self.type(
            f"Bob: /key add {key} my laptop; Bob: set theme slate; Bob: set bell off; Bob: set speed 3;"
            "Bob: /bio Plays for the café; Bob: /ignore Kit; Bob: /away at tea; Bob: /back; Bob: /wave;"
            "Bob: /me shuffles; Bob: say good evening; Bob: whisper Ann hello; Bob: /page Ann wake up;"
            "Cy: join #snug; Cy: /topic Quiet, please; Cy: /invite Di; Cy: inviteonly on;"
            "Di: join #snug; Di: say just us; Di: /part; Cy: /invite Ed; Cy: uninvite Ed; Cy: /part;"
            "Ed: join #gone; Ed: /disband #gone;"
            "Ann: config server.name The Old Room; Ann: config chips.starting 750; Ann: config reload;"
            "Ann: /motd Mind the step; Ann: /broadcast Last orders; Ann: /grant Di 25;"
            "Ann: /promote Ed; Ann: /demote Ed; Ann: /shutdown 30; Ann: /shutdown cancel;"
            "Ann: /mute Kit shouting; Ann: /ban 203.0.113.0/24 floods; Ann: /ban Mal marked cards;"
            "Ann: /kick BiII"
        )
        self.callers["Jo"].send("logoff")
        await self.callers["Jo"].closed()
        await self.type("Ann: whisper Jo It's Zoë's deal on Friday")

    async def board_caller(self):
        port = await self.pub.servers[0].listeners.open_rlogin("127.0.0.1", 0)
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\0let me in\0Mary Ann\0dumb/9600\0")
        caller = Client(reader, writer)
        await caller.expect("Hello")
        caller.send("logoff")
        await caller.closed()

    async def mid_play(self):
        await self.table("holdem", "Cy", "Di")
        await self.type("Cy: deal; Cy: /table good luck; Cy: raise to 30; Bill: watch 1")
        await self.note("open poker", "playing")
        await self.table("draw", "Ed")
        await self.type("Ed: deal")
        await self.note("open against an AI", "playing")
        await self.type("Ivy: start classic; Ivy: delay 3600; Ivy: deal")
        await self.note("open practice", "playing")
        await self.type("Flo: video; Flo: deal 5")
        await self.note("open video", "playing")
        await self.type(
            "Gus: join paigow; Hal: join paigow; Gus: bet 5 fortune; Gus: bet 20; Hal: bet 10; Hal: house"
        )
        await self.note("open pai gow", "playing")
        await self.table("omaha", "Ann", "Bob")  # and one table is between hands

    async def rare_events(self):
        """One of each kind that the evening didn't bring, in a stream that nobody follows."""
        node, ann = self.pub.node, Player(1, "Ann")
        for event in (
            house.Replaced("0123"),
            house.VoidAlert(1, 25, "the checksums differ"),
            poker.Rebought(ann, 50, mid_hand=True),
            poker.ShortHanded(1, ai_capped=True),
            poker.ExtraCard(ann, 8),
            poker.Redealt("unopened"),
            poker.Reshuffled(),
            poker.Remarked(ann, "won", 3),
            video.PaysChanged(next(iter(node.arcade.games.values())), 2),
            video.UnitsSet(ann, 3, 6),
            video.CreditsReset(100),
            pai_gow.FeltChanged(node.settings.casino_tables[-1]),
            pai_gow.WagersReturned(ann, Wagers(20, 5), sits_out=True),
            pai_gow.SetWarning(10),
            pai_gow.StaysToTheEnd(),
        ):
            await node.feed.post("rare", event)


async def require_every_event(node):
    posts = await node.store._driver.fetch("SELECT events FROM posts")
    stored = {type(event) for (events,) in posts for event in node.feed.decode(events.encode())}
    kinds = {*messages.ALL, *(event for game in all_games(None).values() for event in game.events)}
    assert kinds <= stored, kinds - stored


async def facts_of(pub, scenes):
    node = await Node.open(pub.state, pub.node.settings, pub.clock, database=pub.database)
    hands, accounts = {}, await node.accounts.all()
    names = {account.id: account.name for account in accounts}
    for scene, number in scenes.items():
        hand = await node.store.hands.load(number)
        net = await node.store.hands.net_transfers(number)
        hands[scene] = {
            "number": number,
            "status": hand.status,
            "checksum": hand.checksum,
            "net": {names.get(owner, str(owner)): chips for owner, chips in net.items()},
        }
    chips = {account.name: await node.accounts.chips(account.id) for account in accounts}
    await require_every_event(node)
    await node.close()
    return {"stopped_at": pub.clock.now(), "chips": chips, "hands": hands}


async def main(state, database=None):
    assert Path(floor.__file__).is_relative_to(Path.cwd()), "This isn't the release's code."
    floor.secrets = SimpleNamespace(token_bytes=Random(1).randbytes)
    arcade.secrets = SimpleNamespace(token_bytes=Random(3).randbytes)
    pub = Pub(Path(state), database)
    (pub.state / "pokerdoor.yaml").write_text(BOARDS)
    try:
        evening = Evening(pub, {name: await pub.call(name, sysop=name == "Ann") for name in NAMES})
        await evening.type("Ann: config video.jackpot_percent 1")
        await evening.board_caller()
        for part in (evening.poker, evening.old_rules, evening.casino, evening.house, evening.mid_play):
            await part()
        await evening.rare_events()
        await pub.servers[0].stop()  # before the callers hang up, which would end some hands
        facts = await facts_of(pub, evening.scenes)
    finally:
        await pub.close()
    (pub.state / "facts.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
