# What HELP and the page's Learn screen say that words mean, by subject.
# A key is a term, then any other names for it. Case, hyphens, spaces and a plural's s don't matter.
# HELP and a game's name gives its rules, so a word such as showdown needs another name first.

Hands:
  five of a kind, five aces: Five cards of one rank. It takes a wild card, and beats a straight flush.
  royal flush, royal: Ten, jack, queen, king and ace of one suit. It is the highest straight flush.
  straight flush: Five cards of one suit whose ranks run in order. The higher top card wins.
  four of a kind, quads: All four cards of one rank. The higher rank wins.
  full house, boat, full houses: Three cards of one rank and two of another. The three are compared first.
  flush, flushes: Five cards of one suit, in any order. Two flushes are compared from the top card down.
  straight: Five ranks in a row, in mixed suits. An ace can end it or start it, but can't sit in the middle.
  three of a kind, trips: Three cards of one rank, with two that don't match.
  two pair: Two cards of one rank and two of another. The higher pair decides, then the lower, then the odd card.
  pair, one pair: Two cards of one rank. Between equal pairs, the other cards decide.
  high card, ace high, queen high: A hand that makes nothing else. It is named for its top card, as in ace high.
  kicker: A card that is no part of your pair or set, but settles a tie with an equal one.
  wheel: A-2-3-4-5. It is the lowest straight in poker, and at most pai gow tables the second highest.
  low, low hand, lowball: In a low game the worst poker hand wins, compared from the top card down. In pai gow, the low hand is your two-card hand.
  high hand, high: The best hand by the usual ranks. In pai gow, it is your five-card hand.
  ace-to-five: A way to rank low hands. Aces are low, and straights and flushes are ignored, so 5-4-3-2-A is best.
  deuce-to-seven: A way to rank low hands. Aces are high, and straights and flushes count against you, so 7-5-4-3-2 is best.
  eight or better: A low hand that must have five different ranks, none above eight. If nobody has one, the high hand takes all.
  nuts: The best hand that anyone could hold with the cards now showing.

Cards:
  deck: The 52 cards, with any jokers. Each hand has a freshly shuffled one.
  rank: A card's number or letter, from two up to ace. T stands for ten.
  suit: Spades, hearts, diamonds or clubs. They are equal, unless a table breaks ties by suit.
  suited, offsuit: Cards of one suit are suited. Otherwise they are offsuit.
  ace: The highest rank. It can also be the lowest card of a straight, and is low in some games.
  deuce: A two.
  joker: An extra card, typed as O. It is wild, except in pai gow, where it is an ace unless it completes a straight or a flush.
  wild, wild card: A card that stands for whichever one makes your hand best.
  natural: Made with no wild card.
  hand: The cards that you hold. Also one whole deal, from the shuffle until the pot is paid.
  hole cards, down cards, face down: Cards that only their owner sees.
  up cards, face up: A player's cards that everyone sees. At Face Up pai gow, the dealer's are shown before you set yours.
  board, shared cards, community cards: Face-up cards in the middle, which count in everyone's hand.
  arm: In criss-cross, one line of the cross of shared cards. A hand may use only one.
  flop: The first three shared cards, turned together.
  turn: Your time to move. Also the fourth shared card.
  river: The last card to be dealt.
  street, third street, fourth street, fifth street, sixth street, seventh street: One stage of a hand, with its cards and its betting. Stud numbers them by the cards that each player has.
  deal: To give out the cards. In a tournament, a deal is also an agreement to share the prizes.
  drawing, draw: To swap some of your cards for new ones. A draw is also a hand that is a card short of a straight or a flush.
  discard: To throw a card away, usually to draw another.
  stand, stand pat, pat: To keep all your cards at a draw.
  outs: The unseen cards that would turn your hand into a likely winner.
  muck: To give up your cards without showing them.
  show: To turn your cards up for everyone.
  the showdown, showdown: The end of a hand in which two or more are left. They compare cards, and the best hand takes the pot.
  runout: The cards that are still to come once nobody can bet any more.
  run it twice, twice: To deal the runout two times, each for half of the pot. All in the hand must agree.
  rabbit, rabbit hunt: A look at the cards that would have come, after a hand has ended early.

Betting:
  chips: What you bet with. They are play money, and can't be bought or cashed.
  pot: All that has been bet in this hand. The winner takes it.
  main pot: Once someone is all-in, the part of the pot that every player who is still in can win.
  side pot: Bets beyond what an all-in player could match. Only those who paid into it can win it.
  split pot, split, tie: A pot that is shared by equal hands, or by the best high and the best low. In pai gow, a split is one hand won and one lost.
  odd chip: What is left when a pot won't divide evenly. It goes to the first winner on the button's left.
  forced bet: Chips that you must put in whatever your cards, such as an ante, a blind or a bring-in.
  ante: A small forced bet that everyone pays before the deal.
  blind: A forced bet made before the deal by the two players on the button's left.
  small blind: The first and smaller blind, usually half of the big one.
  big blind: The second and larger blind. It is the price of staying in, and the usual measure of a stack.
  dead blind: A small blind that nobody posts, because the player who was due for it has gone.
  post: To put in a forced bet. A player who is new to a game, or missed a blind, posts one to be dealt in.
  live bet: A forced bet that counts towards your call, and leaves you free to raise.
  bring-in: In stud, the forced bet of the player with the worst card showing.
  straddle: A blind of twice the big one, posted by choice on its left. It buys the last move of the first round.
  betting round, round: Each player moves in turn, until all who are left have put in the same or are all-in.
  cycle: In a draw game, one betting round and the draw after it.
  check: To pass without betting. You may only when you owe nothing.
  bet, wager: To put in chips that the others must match to stay in. Against the house, it is what you risk on a hand.
  open, openers: To make the first bet of a round. Some games ask for a pair of jacks or better first.
  call: To match the bet, and so stay in the hand.
  raise, reraise: To match the bet and add more, which the others must match in turn.
  fold: To give up the hand, and all that you have put into its pot.
  check/fold: A move chosen ahead of your turn. It checks if that is free, and otherwise folds.
  all-in, shove: To have bet your whole stack. You stay in to the end, and can win from each rival as much as you put in.
  uncalled bet: The part of a bet that nobody matched. It goes back to its owner.
  uncontested: Won because everyone else folded. The winner needn't show.
  bluff: A bet with a weak hand, made so that better hands will fold.
  stakes: The size of a game's forced bets and limits.
  table stakes: The rule that you can bet, and lose, only the chips that you had on the table as the hand began.
  limit: The rule for how much a bet or raise may be.
  fixed limit, small bet, big bet: Every bet and raise has a set size, the small bet in early rounds and the big bet in later ones.
  spread limit: A bet or raise may be any size between two bounds.
  pot limit: A raise may be as large as the pot, counting your call.
  no limit: A bet may be as large as your stack.
  pot odds, odds: The price of a call, set against the pot that it could win. Calling 10 for a pot of 30 pays if you win more than one time in four.
  equity, winning chance, chance: The share of the pot that your hand would win on average, if it were played to the end.
  expected value, EV, expectation: What a choice brings back on average, over every way that the cards can fall.

The table:
  poker: A family of card games in which players bet on who has the best hand. You win by showing it, or by being the last who hasn't folded.
  stud poker, stud: Poker in which each player has cards of their own, some of them face up, and there is no draw.
  hold'em, texas hold'em: Poker with two hole cards each and five shared cards. Your hand is the best five of the seven.
  Omaha: Poker with four hole cards each and five shared cards. A hand uses exactly two of your own.
  razz: Seven-card stud in which the lowest hand wins.
  badugi: A draw game of four cards. The best hand has four suits and four ranks, as low as can be.
  short deck: Hold'em without the twos to fives. A flush then beats a full house.
  high-low, hi-lo: A game in which the best high hand and the best low hand share the pot.
  HORSE, mixed game: Games played in rotation. HORSE is hold'em, Omaha high-low, razz, stud and stud eight or better.
  dealer: At poker, the player who chooses the table's game and settings. At pai gow, the house's hand.
  dealer's choice: A table at which the players take turns to pick the game.
  button: The marker that sets the order of play, which starts on its left.
  position: Your place in the order of play. Late is better, as you see the others move first.
  orbit: As many hands as it takes for the button to go once round the table.
  heads up: With only two players.
  stack: The chips that you have at a table.
  wallet: Your chips that are at no table.
  buy-in: The chips that you bring to a table, or pay to enter a tournament.
  rebuy, top up: To add chips to your stack. They play from the next hand.
  cash out: To leave a table, and take your stack back to your wallet.
  sit out, sitting out: To keep your seat without being dealt in.
  time bank: Spare seconds that are used once your turn's own time has run out.
  practice chips: Free chips for learning with. They never reach a wallet.
  home chips: The chips of a private game. They never reach a wallet, and the ledger keeps the score.
  ledger: A private game's record of what each player bought, and how far up or down they are.
  host: Whoever opened a private table or a tournament, and sets its terms.
  guest: Someone who plays at a private game by its invite code, with no account.
  AI, bot: A seat that the room plays. It sees only what a person in that seat would.
  shark: A strong player, and the strongest level of AI.
  void: Called off, with every chip put back where it was before the hand.
  sysop: Someone who runs this room.

Video poker:
  video poker, machine: Five-card draw for one. You bet, draw once, and are paid by a table for the hand that you end with.
  pay table: A machine's list of winning hands, with what each pays at each bet.
  unit: The step in which a machine takes bets. You bet from one to five.
  max bet: Five units, at which the top hand usually pays extra. At poker, the largest bet allowed.
  credits: Free units for practice at a machine. They never reach a wallet.
  hold: To keep a card through the draw. A hold is also the set of cards that you keep.
  jacks or better: A pair of jacks, queens, kings or aces. It is the least that pays in the game of that name.
  low pair: A pair that is below the lowest on the pay table. It pays nothing as it stands.
  deuces wild: A game in which all four twos are wild.
  wild royal, natural royal: A royal flush with a wild card in it is a wild royal. It pays much less than a natural one, which has none.
  bonus: Extra pay for certain fours of a kind, usually at the cost of a lower line.
  jackpot, progressive: A prize that grows with each bet at the linked machines, until a top hand at five units wins it.
  return, payback: The share of all bets that a game pays back in the long run, with the best play.
  variance: How widely results swing around their average. Rare, large prizes make it high.
  trainer: The adviser at a machine. It works out the exact value of every hold.
  mistake: A hold that is worth less than the best one. Its cost is the difference, however the draw turns out.

Pai gow:
  pai gow, pai gow poker: You set seven cards as a hand of five and a hand of two, and win if both beat the dealer's.
  set: To split your seven cards into a high hand and a low hand. In poker, a set is three of a kind.
  foul: A setting whose two-card hand beats its five-card hand. It is refused, and you choose again.
  house: The room itself, which you play against at pai gow and at the machines.
  house way: The fixed rules by which the dealer sets a hand. You may have yours set by them too.
  copy, copies: A hand that exactly ties the dealer's. The dealer wins it.
  push, pushes: Neither a win nor a loss. Your wager comes back.
  commission: The house's cut of a win, which is one part in twenty at Classic pai gow.
  main wager, main bet: The bet that your two hands will beat the dealer's.
  side bet: An extra bet that is settled by its own pay table, whatever becomes of the main wager.
  fortune: A side bet on the best hand in your seven cards, however you set them.
  envy: A prize paid on a large enough Fortune bet when another player has one of the top hands.
  royal match: A king and queen of one suit. Beside a royal flush, it is one of Fortune's top hands.
  push ace high, pushace: A side bet at Face Up tables. It wins if the dealer's seven cards make only ace high.
  EZ, EZ pai gow: Pai gow with no commission. Main wagers push when the dealer has only queen high.
  no push: Pai gow with no commission, in which a split is settled by one more card for each side.
  house edge, edge: The share of each bet that the house keeps in the long run.

Tournaments:
  tournament, tourney: A contest in which all start with equal stacks, and the blinds rise until one player has every chip.
  sit-and-go, SNG: A small tournament that begins as soon as it is full.
  tournament chips: Chips that only keep the score in a tournament. They never reach a wallet.
  entrant, field: A player who has entered a tournament. Together they are the field.
  register: To enter a tournament, and pay its buy-in.
  prize pool, pool: All the buy-ins, which are paid out as the prizes.
  payouts, prizes: How the prize pool is shared among the top places.
  level: A stretch of a tournament, in minutes or hands, during which the blinds stay the same.
  blind structure, structure: The list of levels, with the blinds and antes of each.
  turbo: A blind structure with short levels, for a quick game.
  late entry, late registration, late: Entering during the first levels, after play has begun.
  re-entry: Paying again for a fresh stack after going out, while entry is open.
  bounty, bounties, knockout: A prize for putting a player out.
  bust: To lose your last chip.
  bubble: The stage at which the next player out is the last to win nothing.
  in the money: Sure of a prize.
  hand for hand: On the bubble, every table deals one hand and waits for the rest, so that stalling gains nothing.
  table break, balancing: Closing a table, or moving a player, to keep the tables evenly filled.
  final table: The one table that is left near the end.
  standings: Everyone's stacks and finishing places.
  chop: An agreement among all who are left to share the prizes and stop.
  ICM, independent chip model: A way to value a stack in prizes, from its chance of finishing in each place. A chop is worked out by it.
  season, leaders: A calendar month of results, by which the leaders are ranked.
