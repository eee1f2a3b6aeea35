#include <algorithm>
#include <fmt/format.h>
#include <limits>

#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

void removeUnlistedExamples(Connection& database) {
    columns::Ranges listed;
    for (SQLite::Statement version(database, "SELECT ranges FROM versions");
         version.executeStep();) {
        columns::Ranges ranges;
        columns::decode(version.getColumn(0).getText(), ranges);
        listed.insert(listed.end(), ranges.begin(), ranges.end());
    }
    std::ranges::sort(listed);
    listed.emplace_back(std::numeric_limits<std::int64_t>::max(), 0);
    SQLite::Statement remove(database, "DELETE FROM examples WHERE key > ? AND key < ?");
    std::int64_t covered = 0;
    for (const auto& [first, last] : listed) {
        if (first > covered + 1) {
            bindAll(remove, covered, first);
            remove.exec();
        }
        covered = std::max(covered, last);
    }
}

void runForEach(Connection& database, const char* sql, const std::vector<std::string>& ids) {
    SQLite::Transaction transaction = database.beginWrite();
    SQLite::Statement statement(database, sql);
    for (const std::string& id : ids) {
        bindAll(statement, id);
        statement.exec();
    }
    transaction.commit();
}

}  // namespace

void Workspace::removeVersions(const std::vector<DatasetRef>& refs) try {
    if (refs.empty()) return;
    Connection& database = forWriting();
    SQLite::Transaction transaction = database.beginWrite();
    for (const char* sql : {"DELETE FROM runs WHERE version IN (SELECT key FROM versions WHERE "
                            "name = ? AND number = ?)",
                            "DELETE FROM versions WHERE name = ? AND number = ?"}) {
        SQLite::Statement remove(database, sql);
        for (const DatasetRef& ref : refs) {
            bindAll(remove, ref.name, ref.version);
            remove.exec();
        }
    }
    for (const char* table : {"decisions", "triggers", "slices"}) {
        database.exec(
            fmt::format("DELETE FROM {} WHERE dataset NOT IN (SELECT name FROM versions)", table));
    }
    removeUnlistedExamples(database);
    transaction.commit();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::replaceTraits(const DatasetRef& ref, const DatasetTraits& traits) try {
    SQLite::Statement update(forWriting(),
                             "UPDATE versions SET traits = ? WHERE name = ? AND number = ?");
    bindAll(update, columns::encode(traits), ref.name, ref.version);
    update.exec();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::removeDecisions(const std::vector<Decision>& decisions) try {
    std::vector<std::string> keys;
    keys.reserve(decisions.size());
    for (const Decision& decision : decisions) keys.push_back(std::to_string(decision.key));
    if (!keys.empty()) runForEach(forWriting(), "DELETE FROM decisions WHERE key = ?", keys);
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::removeRuns(const std::vector<std::string>& ids) try {
    if (!ids.empty()) runForEach(forWriting(), "DELETE FROM runs WHERE id = ?", ids);
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::forgetWeights(const std::vector<std::string>& ids) try {
    if (ids.empty()) return;
    runForEach(forWriting(),
               "UPDATE runs SET description = json_set(description, '$.weights', '') WHERE id = ?",
               ids);
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::removeBackups() const {
    std::error_code ignored;
    for (std::size_t format = 1; format < migrations().size(); ++format)
        std::filesystem::remove(backupOf(path_, format), ignored);
}

void Workspace::compact(bool rewrite) try {
    Connection* database = forReading();
    if (database == nullptr) return;
    // VACUUM needs room for a copy of the file, which a nearly full disk may not have.
    if (!rewrite || database->tryExec("VACUUM") != SQLite::OK)
        database->exec("PRAGMA incremental_vacuum");
    database->exec("PRAGMA wal_checkpoint(TRUNCATE)");
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

}  // namespace tailscope
