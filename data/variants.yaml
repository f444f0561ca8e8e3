# The poker games that START offers. docs/variants.md explains each key.

draw:
  title: five-card draw
  ante: 1
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

classic:
  title: classic draw
  tutor: yes
  practice: yes
  buy_in: 1000
  ante: 1
  limit: none
  ties: suit
  winner_takes_button: yes
  max_players: 2
  min_ai: 1
  max_ai: 1
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

vegas:
  title: Vegas draw
  ante: 1
  max_discard: 3
  pair_to_stay: J
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

jackpots:
  title: jackpots
  ante: 1
  pair_to_open: J
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

highlow:
  title: high-low draw
  ante: 1
  ranking: [high, ace_to_five]
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

showdown:
  title: showdown
  ante: 1
  streets:
    - {down: 5, bet: none}

stud:
  title: five-card stud
  limit: fixed
  min_bet: 4
  max_bet: 8
  ante: 1
  bring_in: 2
  streets:
    - {name: second street, down: 1, up: 1}
    - {name: third street, up: 1}
    - {name: fourth street, up: 1, bet: big}
    - {name: fifth street, up: 1, bet: big}

stud7:
  title: seven-card stud
  limit: fixed
  min_bet: 4
  max_bet: 8
  ante: 1
  bring_in: 2
  streets: &seven_cards
    - {name: third street, down: 2, up: 1}
    - {name: fourth street, up: 1}
    - {name: fifth street, up: 1, bet: big}
    - {name: sixth street, up: 1, bet: big}
    - {name: seventh street, down: 1, bet: big}

stud8:
  title: seven-card stud high-low
  limit: fixed
  min_bet: 4
  max_bet: 8
  ante: 1
  bring_in: 2
  ranking: [high, eight_or_better]
  streets: *seven_cards

razz:
  title: razz
  limit: fixed
  min_bet: 4
  max_bet: 8
  ante: 1
  bring_in: 2
  ranking: [ace_to_five]
  streets: *seven_cards

baseball:
  title: baseball
  max_bet: 8
  ante: 1
  bring_in: 1
  wild: 3 9
  pay_on: 3
  extra_card_on: 4
  max_players: 7
  streets: *seven_cards

spit:
  title: Spit in the Ocean
  ante: 1
  board_wild: yes
  max_discard: 4
  streets:
    - {name: the spit, down: 4, board: 1}
    - {draw: yes, bet: big}

crisscross:
  title: crisscross
  max_bet: 8
  ante: 1
  arms: [[1, 5, 3], [2, 5, 4]]
  streets:
    - {down: 5}
    - {name: left of the cross, board: 1}
    - {name: top of the cross, board: 1}
    - {name: right of the cross, board: 1, bet: big}
    - {name: foot of the cross, board: 1, bet: big}
    - {name: centre of the cross, board: 1, bet: big}

holdem:
  title: Texas hold'em
  limit: none
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  streets: &holdem
    - {down: 2}
    - {name: flop, board: 3}
    - {name: turn, board: 1, bet: big}
    - {name: river, board: 1, bet: big}

shortdeck:
  title: short-deck hold'em
  limit: none
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  ranking: [short_deck]
  streets: *holdem

pineapple:
  title: pineapple
  limit: none
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  streets:
    - {down: 3}
    - {discard: yes, bet: none}
    - {name: flop, board: 3}
    - {name: turn, board: 1, bet: big}
    - {name: river, board: 1, bet: big}

omaha:
  title: Omaha
  limit: pot
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  use_hole: 2
  streets: &omaha
    - {down: 4}
    - {name: flop, board: 3}
    - {name: turn, board: 1, bet: big}
    - {name: river, board: 1, bet: big}

omaha8:
  title: Omaha high-low
  limit: fixed
  min_bet: 4
  max_bet: 8
  small_blind: 2
  big_blind: 4
  use_hole: 2
  ranking: [high, eight_or_better]
  streets: *omaha

omaha5:
  title: five-card Omaha
  limit: pot
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  use_hole: 2
  streets:
    - {down: 5}
    - {name: flop, board: 3}
    - {name: turn, board: 1, bet: big}
    - {name: river, board: 1, bet: big}

lowball:
  title: deuce-to-seven single draw
  limit: none
  min_bet: 2
  small_blind: 1
  big_blind: 2
  raises: unlimited
  ranking: [deuce_to_seven]
  streets:
    - {down: 5}
    - {draw: yes, bet: big}

triple:
  title: deuce-to-seven triple draw
  limit: fixed
  min_bet: 4
  max_bet: 8
  small_blind: 2
  big_blind: 4
  ranking: [deuce_to_seven]
  streets:
    - {down: 5}
    - {draw: yes}
    - {draw: yes, bet: big}
    - {draw: yes, bet: big}

badugi:
  title: badugi
  limit: fixed
  min_bet: 4
  max_bet: 8
  small_blind: 2
  big_blind: 4
  ranking: [badugi]
  max_discard: 4
  streets:
    - {down: 4}
    - {draw: yes}
    - {draw: yes, bet: big}
    - {draw: yes, bet: big}
