#include <array>

#include "core/store/connection.h"

namespace tailscope {
namespace {

constexpr std::string_view firstFormat = R"sql(
-- Rows are never changed. A version lists the ones it has, so it adds only those that differ
-- from the version before.
CREATE TABLE examples (
    key     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL,
    text    TEXT NOT NULL,
    intent  TEXT NOT NULL,
    slots   TEXT NOT NULL,     -- [[label, first byte, end byte, extra?], ...] or empty
    split   INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    context TEXT NOT NULL,     -- [[speaker, text], ...] or empty
    program TEXT NOT NULL,
    extra   TEXT NOT NULL
) STRICT;

CREATE TABLE versions (
    key       INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,
    number    INTEGER NOT NULL,
    created   TEXT NOT NULL DEFAULT (strftime('%FT%TZ')),
    note      TEXT NOT NULL,
    hash      TEXT NOT NULL,
    row_count INTEGER NOT NULL,
    traits    TEXT NOT NULL,   -- JSON
    ranges    TEXT NOT NULL,   -- [[first key, last key], ...] of examples, in stored order
    UNIQUE (name, number)
) STRICT;

CREATE TABLE runs (
    key           INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    version       INTEGER NOT NULL REFERENCES versions,
    created       TEXT NOT NULL DEFAULT (strftime('%FT%TZ')),
    description   TEXT NOT NULL,   -- JSON, as are the next three
    scores        TEXT NOT NULL,
    curve         TEXT NOT NULL,
    analysis      TEXT NOT NULL
) STRICT;

CREATE TABLE predictions (
    run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    split      INTEGER NOT NULL,   -- the part that the row played in the run
    position   INTEGER NOT NULL,
    example    TEXT NOT NULL,
    intent     TEXT,               -- NULL when the model gave no answer
    slots      TEXT,               -- NULL when the model does not predict slots
    confidence REAL,
    program    TEXT NOT NULL,
    PRIMARY KEY (run, split, position)
) STRICT, WITHOUT ROWID;

-- These three belong to a data set's name, and so to all its versions.
CREATE TABLE decisions (
    key     INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL,
    batch   INTEGER NOT NULL,
    action  INTEGER NOT NULL,
    subject TEXT NOT NULL,
    text    TEXT NOT NULL,
    intent  TEXT NOT NULL,
    slots   TEXT NOT NULL,
    program TEXT NOT NULL,
    who     TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (strftime('%FT%TZ')),
    applied INTEGER NOT NULL
) STRICT;

CREATE TABLE triggers (
    dataset TEXT NOT NULL,
    symbol  TEXT NOT NULL,
    words   TEXT NOT NULL,   -- with commas between them
    PRIMARY KEY (dataset, symbol)
) STRICT;

CREATE TABLE slices (
    dataset    TEXT NOT NULL,
    name       TEXT NOT NULL,
    conditions TEXT NOT NULL,   -- JSON
    PRIMARY KEY (dataset, name)
) STRICT;
)sql";

/// Format 2 stores each prediction's best guess, and the threshold as a property of the run. Format
/// 1 stored the out-of-scope label in place of a trained run's guess under 50%, so that guess is
/// lost.
constexpr std::string_view secondFormat = R"sql(
ALTER TABLE decisions ADD COLUMN for_training INTEGER NOT NULL DEFAULT 0;
ALTER TABLE predictions ADD COLUMN declined INTEGER NOT NULL DEFAULT 0;
ALTER TABLE predictions ADD COLUMN judged_as TEXT NOT NULL DEFAULT '';

UPDATE runs SET description = json_set(description, '$.threshold', 0.5)
WHERE description ->> 'method' NOT IN ('imported', 'lstm', 'graph')
  AND (SELECT traits ->> 'outOfScope' FROM versions WHERE versions.key = version) != '';

-- Of a threshold that the user chose, only a note tells.
UPDATE runs SET description = json_set(description,
    '$.threshold', (SELECT max(CAST(substr(value, 35) AS REAL)) FROM json_each(description, '$.notes')
                    WHERE value LIKE 'An answer with a confidence under %'),
    '$.notes', json((SELECT json_group_array(value) FROM json_each(description, '$.notes')
                     WHERE value NOT LIKE 'An answer with a confidence under %')))
WHERE description ->> 'notes' LIKE '%"An answer with a confidence under %';

UPDATE predictions SET intent = '', declined = 1
WHERE intent IS NOT NULL AND confidence < (SELECT description ->> 'threshold' FROM runs WHERE key = run);

-- It has a row until `Workspace` has done what SQL cannot: score the runs again, and find the edits.
CREATE TABLE outdated (format INTEGER NOT NULL) STRICT;
INSERT INTO outdated SELECT 1 WHERE EXISTS (SELECT 1 FROM versions);
)sql";

constexpr std::array scripts{firstFormat, secondFormat};

}  // namespace

std::span<const std::string_view> migrations() {
    return scripts;
}

}  // namespace tailscope
