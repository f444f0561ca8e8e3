-- What the AIs have learned of each caller.
CREATE TABLE habits (
    table_id INTEGER NOT NULL,  -- the private table or tournament that they are kept to, or else 0
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    hands INTEGER NOT NULL,  -- learned from, which is also the row's version
    counts TEXT NOT NULL,
    PRIMARY KEY (table_id, player, game)
);
