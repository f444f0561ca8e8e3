# The poker games that START offers.

draw:
  title: five-card draw
  ante: 1
  streets:
    - {down: 5}
    - {draw: yes, bet: big}
