"""The tables of the database, as the steps that build them.

A database's `user_version` counts the steps that it has had. A released step never changes:
to alter the schema, add another.
"""

APPLICATION_ID = int.from_bytes(b"Ocho")

_VERSION_1 = (
    # Tables hosted here, with their logs, so that a host can resume.
    "CREATE TABLE tables (id BLOB PRIMARY KEY, touched REAL NOT NULL, state BLOB NOT NULL)",
    """CREATE TABLE entries (
        table_id BLOB NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
        step INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (table_id, step))""",
    # What a player needs to get back to a table.
    """CREATE TABLE bookmarks (
        identity BLOB NOT NULL,
        table_id BLOB NOT NULL,
        touched REAL NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (identity, table_id))""",
    # Finished matches. Records are large, so they lie apart from what a list needs.
    "CREATE TABLE matches (id TEXT PRIMARY KEY, finished REAL NOT NULL, summary BLOB NOT NULL)",
    "CREATE INDEX matches_by_time ON matches (finished)",
    """CREATE TABLE records (
        id TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
        record BLOB NOT NULL)""",
    # Running totals, so that a leaderboard never has to read the matches.
    """CREATE TABLE people (
        arrival INTEGER PRIMARY KEY,
        identity BLOB NOT NULL UNIQUE,
        name TEXT NOT NULL,
        named REAL NOT NULL)""",
    """CREATE TABLE standings (
        game TEXT NOT NULL,
        against TEXT NOT NULL,
        identity BLOB NOT NULL REFERENCES people (identity),
        tally BLOB NOT NULL,
        PRIMARY KEY (game, against, identity))""",
    """CREATE TABLE wins (
        finished REAL NOT NULL,
        game TEXT NOT NULL,
        against TEXT NOT NULL,
        identity BLOB NOT NULL)""",
    "CREATE INDEX wins_by_time ON wins (finished)",
)

_VERSION_2 = (
    # Summaries of version 1 lack the rules, and whom the match counts for. See `records`.
    "CREATE TABLE outdated (id TEXT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE)",
    "INSERT INTO outdated SELECT id FROM matches",
)

_VERSION_3 = (
    # Ratings go by the time in the log. Every summary lacks that, and whether its match is clean.
    "ALTER TABLE matches ADD COLUMN rated_at REAL NOT NULL DEFAULT 0",
    "UPDATE matches SET rated_at = finished",
    "CREATE INDEX matches_as_rated ON matches (rated_at, id)",
    "INSERT OR IGNORE INTO outdated SELECT id FROM matches",
    # The tallies that each match replaced, so that counting can go back to any time.
    "CREATE TABLE earlier_tallies (rated_at REAL NOT NULL, tallies BLOB NOT NULL)",
    "CREATE INDEX earlier_tallies_by_time ON earlier_tallies (rated_at)",
    # Clubs. One without its secret was left or declined.
    "CREATE TABLE clubs (id BLOB PRIMARY KEY, name TEXT NOT NULL, secret BLOB, used REAL NOT NULL)",
    "ALTER TABLE matches ADD COLUMN club BLOB",
    # Each club has boards of its own. Those of all matches have an empty `club`.
    "ALTER TABLE wins ADD COLUMN club BLOB NOT NULL DEFAULT x''",
    "ALTER TABLE standings RENAME TO old_standings",
    """CREATE TABLE standings (
        club BLOB NOT NULL,
        game TEXT NOT NULL,
        against TEXT NOT NULL,
        identity BLOB NOT NULL REFERENCES people (identity),
        tally BLOB NOT NULL,
        PRIMARY KEY (club, game, against, identity))""",
    "INSERT INTO standings SELECT x'', * FROM old_standings",
    "DROP TABLE old_standings",
    """CREATE TABLE club_records (
        club BLOB NOT NULL,
        id TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        rated_at REAL NOT NULL,
        size INTEGER NOT NULL,
        deleted INTEGER NOT NULL,
        PRIMARY KEY (club, id)) WITHOUT ROWID""",
    """CREATE TABLE club_digests (
        club BLOB NOT NULL,
        bucket INTEGER NOT NULL,
        digest INTEGER NOT NULL,
        PRIMARY KEY (club, bucket)) WITHOUT ROWID""",
    # Each evening, under the id of its first match.
    """CREATE TABLE evenings (
        id TEXT PRIMARY KEY,
        played INTEGER NOT NULL,
        touched REAL NOT NULL,
        evening BLOB NOT NULL)""",
    # Each name and key that a profile has played with.
    """CREATE TABLE friends (
        profile BLOB NOT NULL,
        name TEXT NOT NULL,
        identity BLOB NOT NULL,
        PRIMARY KEY (profile, name, identity)) WITHOUT ROWID""",
)

MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1, _VERSION_2, _VERSION_3]
