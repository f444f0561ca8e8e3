-- What the AIs have learned of each caller.
CREATE TABLE habits (
    table_id BIGINT NOT NULL,  -- the private table or tournament that they are kept to, or else 0
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    hands BIGINT NOT NULL,  -- learned from, which is also the row's version
    counts TEXT NOT NULL,
    PRIMARY KEY (table_id, player, game)
);
