# Blind structures and prize tables. docs/tournament-structures.md explains each key.

blinds:
  turbo:
    seconds: 180
    stack: 1500
    levels:
      - {small: 10, big: 20}
      - {small: 15, big: 30}
      - {small: 25, big: 50, ante: 5}
      - {small: 50, big: 100, ante: 10}
      - {small: 75, big: 150, ante: 15}
      - {small: 125, big: 250, ante: 25}
      - {small: 200, big: 400, ante: 40}
      - {small: 300, big: 600, ante: 60}
      - {small: 500, big: 1000, ante: 100}
      - {small: 800, big: 1600, ante: 160}
      - {small: 1200, big: 2400, ante: 240}
      - {small: 2000, big: 4000, ante: 400}
      - {small: 3000, big: 6000, ante: 600}
      - {small: 5000, big: 10000, ante: 1000}
      - {small: 8000, big: 16000, ante: 1600}
      - {small: 12000, big: 24000, ante: 2400}
      - {small: 20000, big: 40000, ante: 4000}
      - {small: 30000, big: 60000, ante: 6000}

  standard:
    seconds: 300
    stack: 1500
    levels:
      - {small: 10, big: 20}
      - {small: 15, big: 30}
      - {small: 25, big: 50}
      - {small: 50, big: 100, ante: 10}
      - {small: 75, big: 150, ante: 15}
      - {small: 100, big: 200, ante: 20}
      - {small: 150, big: 300, ante: 30}
      - {small: 200, big: 400, ante: 40}
      - {small: 300, big: 600, ante: 60}
      - {small: 400, big: 800, ante: 80}
      - {small: 600, big: 1200, ante: 120}
      - {small: 800, big: 1600, ante: 160}
      - {small: 1000, big: 2000, ante: 200}
      - {small: 1500, big: 3000, ante: 300}
      - {small: 2000, big: 4000, ante: 400}
      - {small: 3000, big: 6000, ante: 600}
      - {small: 4000, big: 8000, ante: 800}
      - {small: 6000, big: 12000, ante: 1200}
      - {small: 8000, big: 16000, ante: 1600}
      - {small: 10000, big: 20000, ante: 2000}
      - {small: 15000, big: 30000, ante: 3000}
      - {small: 20000, big: 40000, ante: 4000}
      - {small: 30000, big: 60000, ante: 6000}
      - {small: 40000, big: 80000, ante: 8000}

  deep:
    seconds: 600
    stack: 5000
    levels:
      - {small: 10, big: 20}
      - {small: 15, big: 30}
      - {small: 20, big: 40}
      - {small: 30, big: 60}
      - {small: 40, big: 80}
      - {small: 50, big: 100, ante: 10}
      - {small: 75, big: 150, ante: 15}
      - {small: 100, big: 200, ante: 20}
      - {small: 125, big: 250, ante: 25}
      - {small: 150, big: 300, ante: 30}
      - {small: 200, big: 400, ante: 40}
      - {small: 250, big: 500, ante: 50}
      - {small: 300, big: 600, ante: 60}
      - {small: 400, big: 800, ante: 80}
      - {small: 500, big: 1000, ante: 100}
      - {small: 600, big: 1200, ante: 120}
      - {small: 800, big: 1600, ante: 160}
      - {small: 1000, big: 2000, ante: 200}
      - {small: 1200, big: 2400, ante: 240}
      - {small: 1500, big: 3000, ante: 300}
      - {small: 2000, big: 4000, ante: 400}
      - {small: 2500, big: 5000, ante: 500}
      - {small: 3000, big: 6000, ante: 600}
      - {small: 4000, big: 8000, ante: 800}
      - {small: 5000, big: 10000, ante: 1000}
      - {small: 6000, big: 12000, ante: 1200}
      - {small: 8000, big: 16000, ante: 1600}
      - {small: 10000, big: 20000, ante: 2000}
      - {small: 12000, big: 24000, ante: 2400}
      - {small: 15000, big: 30000, ante: 3000}
      - {small: 20000, big: 40000, ante: 4000}
      - {small: 25000, big: 50000, ante: 5000}
      - {small: 30000, big: 60000, ante: 6000}
      - {small: 40000, big: 80000, ante: 8000}
      - {small: 50000, big: 100000, ante: 10000}
      - {small: 60000, big: 120000, ante: 12000}
      - {small: 80000, big: 160000, ante: 16000}
      - {small: 100000, big: 200000, ante: 20000}

prizes:
  standard:
    one_in: 7
    bands:
      - {up_to: 4, percents: [100]}
      - {up_to: 6, percents: [65, 35]}
      - {up_to: 27, percents: [50, 30, 20]}
      - {up_to: 45, percents: [37, 22, 15, 11, 8, 7]}
      - {up_to: 65, percents: [30, 20, 12, 10, 8, 6.5, 5.5, 4.5, 3.5]}
