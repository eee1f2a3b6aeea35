#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <unordered_map>

#include <SQLiteCpp/Savepoint.h>

#include "core/base/wording.h"
#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

struct StoredVersion {
    Dataset dataset;
    std::vector<std::int64_t> keys;  ///< One for each example.
};

Example readExample(const SQLite::Statement& row) {
    Example example{.id = row.getColumn(1).getString(),
                    .text = row.getColumn(2).getString(),
                    .intent = row.getColumn(3).getString(),
                    .split = static_cast<Split>(row.getColumn(5).getInt()),
                    .segment = static_cast<Segment>(row.getColumn(6).getInt()),
                    .count = row.getColumn(7).getInt64(),
                    .program = row.getColumn(9).getString(),
                    .extra = row.getColumn(10).getString()};
    columns::decode(row.getColumn(4).getText(), example.slots);
    columns::decode(row.getColumn(8).getText(), example.context);
    return example;
}

StoredVersion readVersion(Connection& database, const DatasetRef& ref) {
    SQLite::Statement version(
        database,
        "SELECT hash, row_count, traits, ranges FROM versions WHERE name = ? AND number = ?");
    bindAll(version, ref.name, ref.version);
    version.executeStep();
    StoredVersion stored{.dataset = {.ref = ref, .hash = version.getColumn(0).getString()}};
    stored.dataset.examples.reserve(version.getColumn(1).getInt64());
    columns::decode(version.getColumn(2).getText(), stored.dataset.traits);
    columns::Ranges ranges;
    columns::decode(version.getColumn(3).getText(), ranges);

    SQLite::Statement rows(database,
                           "SELECT key, id, text, intent, slots, split, segment, count, context, "
                           "program, extra FROM examples WHERE key BETWEEN ? AND ? ORDER BY key");
    for (const auto& [first, last] : ranges) {
        bindAll(rows, first, last);
        while (rows.executeStep()) {
            stored.keys.push_back(rows.getColumn(0).getInt64());
            stored.dataset.examples.push_back(readExample(rows));
        }
    }
    return stored;
}

/// Inserts the rows that are new or changed since `parent`, and returns the keys of all the rows.
columns::Ranges writeExamples(Connection& database, const std::vector<Example>& examples,
                              const StoredVersion& parent, const Task& task) {
    std::unordered_map<std::string_view, std::size_t> parentRows;
    for (const Example& example : parent.dataset.examples) {
        parentRows.emplace(example.id, parentRows.size());
    }
    SQLite::Statement insert(
        database,
        "INSERT INTO examples (id, text, intent, slots, split, segment, count, "
        "context, program, extra) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    const auto keyOf = [&](const Example& row) {
        const auto before = parentRows.find(row.id);
        if (before != parentRows.end() && parent.dataset.examples[before->second] == row) {
            return parent.keys[before->second];
        }
        execute(insert, row.id, row.text, row.intent, columns::encode(row.slots),
                static_cast<int>(row.split), static_cast<int>(row.segment), row.count,
                columns::encode(row.context), row.program, row.extra);
        return database.getLastInsertRowid();
    };
    columns::Ranges ranges;
    for (std::size_t at = 0; at < examples.size(); ++at) {
        if (at % 10'000 == 0) {
            task.advance("Saving", static_cast<double>(at) / static_cast<double>(examples.size()));
        }
        const std::int64_t key = keyOf(examples[at]);
        if (ranges.empty() || ranges.back().second + 1 != key) ranges.emplace_back(key, key);
        ranges.back().second = key;
    }
    return ranges;
}

}  // namespace

void checkDatasetName(std::string_view name) {
    const bool plain = std::ranges::none_of(
        name, [](unsigned char byte) { return byte < ' ' || byte == '@' || byte == '/'; });
    if (!plain || name.empty() || name.size() > 200 || name.starts_with('-') ||
        firstInvalidUtf8(name) || trimmed(name) != name) {
        throw InputError(fmt::format(
            "'{}' cannot name a data set. Use a short name with no @ or /, no - at its start and "
            "no space at either end.",
            name));
    }
}

std::optional<DatasetRef> versionBefore(const std::vector<DatasetVersion>& versions,
                                        const DatasetRef& ref) {
    std::optional<DatasetRef> before;
    for (const DatasetVersion& each : versions) {
        if (each.ref.name == ref.name && each.ref.version < ref.version) before = each.ref;
    }
    return before;
}

std::vector<DatasetVersion> Workspace::versions() {
    std::vector<DatasetVersion> all;
    const char* sql =
        "SELECT name, number, created, note, row_count, hash FROM versions ORDER BY key";
    forEachRow(forReading(), sql, std::tuple(), [&all](const SQLite::Statement& row) {
        all.push_back({{row.getColumn(0).getString(), row.getColumn(1).getInt()},
                       row.getColumn(2).getString(),
                       row.getColumn(3).getString(),
                       row.getColumn(4).getInt64(),
                       row.getColumn(5).getString()});
    });
    return all;
}

std::optional<DatasetRef> Workspace::findDataset(const std::string& name) {
    std::optional<DatasetRef> latest;
    for (const DatasetVersion& version : versions()) {
        if (version.ref.name == name) latest = version.ref;
    }
    return latest;
}

DatasetRef Workspace::resolve(const DatasetRef& ref) {
    const std::optional<DatasetRef> latest = findDataset(ref.name);
    if (latest && ref.version == 0) return *latest;
    if (std::ranges::count(versions(), ref, &DatasetVersion::ref) > 0) return ref;
    if (latest) {
        throw InputError(fmt::format("There is no {}; the latest version is {}.", ref.toString(),
                                     latest->toString()));
    }
    std::set<std::string> names;
    for (const DatasetVersion& version : versions()) names.insert(version.ref.name);
    if (names.empty()) {
        throw InputError(fmt::format(
            "Unknown data set '{}': the workspace {} has none yet. Add one with fetch or import.",
            ref.name, path_.string()));
    }
    throw InputError(unknownChoice("data set", ref.name, {names.begin(), names.end()}));
}

DatasetPtr Workspace::dataset(const DatasetRef& ref) try {
    std::optional<SQLite::Savepoint> snapshot;  // Another process may be deleting the version.
    if (Connection* database = forReading()) snapshot.emplace(*database, "reading");
    const DatasetRef exact = resolve(ref);
    return std::make_shared<const Dataset>(readVersion(*connection_, exact).dataset);
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

DatasetTraits Workspace::traits(const DatasetRef& ref) {
    const DatasetRef exact = resolve(ref);
    DatasetTraits traits;
    const char* sql = "SELECT traits FROM versions WHERE name = ? AND number = ?";
    const auto parameters = std::tie(exact.name, exact.version);
    forEachRow(forReading(), sql, parameters, [&traits](const SQLite::Statement& row) {
        columns::decode(row.getColumn(0).getText(), traits);
    });
    return traits;
}

DatasetPtr Workspace::addVersion(const DatasetRef& parent, Dataset content, const std::string& note,
                                 const Task& task, const std::vector<Decision>& carriedOut,
                                 const std::map<std::string, std::string>& newIds) try {
    checkDatasetName(parent.name);
    assignIds(content.examples);
    content.ref = {parent.name, parent.version + 1};
    content.hash = contentHash(content);

    Connection& database = forWriting();
    SQLite::Transaction transaction = database.beginWrite();
    const int latest = findDataset(parent.name).value_or(DatasetRef{}).version;
    if (latest != parent.version) {
        throw InputError(
            parent.version == 0
                ? fmt::format("There is already a data set named '{}'. Choose another name.",
                              parent.name)
                : fmt::format("This change was made to {}, but the latest version is now {}. Make "
                              "it again from that one.",
                              parent.toString(), latest));
    }
    const columns::Ranges ranges =
        writeExamples(database, content.examples,
                      latest > 0 ? readVersion(database, parent) : StoredVersion{}, task);
    SQLite::Statement insert(database,
                             "INSERT INTO versions (name, number, note, hash, row_count, traits, "
                             "ranges) VALUES (?, ?, ?, ?, ?, ?, ?)");
    execute(insert, content.ref.name, content.ref.version, note, content.hash,
            std::ssize(content.examples), columns::encode(content.traits), columns::encode(ranges));
    SQLite::Statement follow(database, "UPDATE decisions SET subject = ? WHERE key = ?");
    for (const Decision& decision :
         newIds.empty() ? std::vector<Decision>() : decisions(parent.name)) {
        if (decision.action == Decision::Action::Rename || !newIds.contains(decision.subject))
            continue;
        execute(follow, newIds.at(decision.subject), decision.key);
    }
    writeDecisions(parent.name, carriedOut, true);
    transaction.commit();
    return std::make_shared<const Dataset>(std::move(content));
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

}  // namespace tailscope
