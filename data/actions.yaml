# Actions: /WAVE, or /WAVE name. Each line follows the caller's name, and {name} is the other caller.
# To add or replace some, put an actions.yaml of the same form in the state folder.

applaud:
  alone: applauds.
  at: gives {name} a round of applause.
blush:
  alone: turns the colour of a heart flush.
  at: blushes at {name}.
bow:
  alone: takes a bow.
  at: bows low to {name}.
cheer:
  alone: cheers loudly enough to rattle the glasses.
  at: cheers {name} on.
comfort:
  at: assures {name} that the cards will turn.
cry:
  alone: weeps quietly into the discards.
  at: cries on {name}'s shoulder.
dance:
  alone: dances a jig between the tables.
  at: whirls {name} once round the room.
eye:
  alone: eyes the room over a fan of cards.
  at: studies {name} for a tell.
frown:
  alone: frowns.
  at: frowns at {name}.
grin:
  alone: grins like someone holding four aces.
  at: grins at {name}.
groan:
  alone: groans and slides down in the chair.
  at: groans at {name}.
handshake:
  at: shakes {name}'s hand.
highfive:
  at: gives {name} a high five.
hug:
  at: gives {name} a hug.
laugh:
  alone: laughs.
  at: laughs along with {name}.
nod:
  alone: nods.
  at: nods to {name}.
nudge:
  at: nudges {name} with an elbow.
pint:
  alone: orders a pint.
  at: slides a pint down the bar to {name}.
ponder:
  alone: stares at the ceiling, counting outs.
  at: wonders what {name} is up to.
riffle:
  alone: riffles a stack of chips with one hand.
  at: riffles a stack of chips, watching {name}.
shrug:
  alone: shrugs.
  at: shrugs at {name}.
sigh:
  alone: lets out a long sigh.
  at: sighs at {name}.
smile:
  alone: smiles.
  at: smiles at {name}.
thank:
  alone: thanks the whole room.
  at: thanks {name}.
toast:
  alone: raises a glass to the room.
  at: raises a glass to {name}.
wave:
  alone: waves.
  at: waves to {name}.
wink:
  alone: winks.
  at: winks at {name}.
yawn:
  alone: yawns and looks at the clock.
  at: yawns in {name}'s direction.
