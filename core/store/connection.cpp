#include "core/store/connection.h"

#include <fmt/format.h>
#include <fstream>
#include <thread>

#include <SQLiteCpp/Backup.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr int applicationId = 0x54534350;  // "TSCP"
constexpr int busyMilliseconds = 60'000;

[[noreturn]] void refuseForeignFile(const fs::path& path) {
    throw InputError(
        fmt::format("{} is not a Tailscope workspace, and was left untouched. Name a .tailscope "
                    "file, or a new one.",
                    path.string()));
}

/// 0 for an empty file.
std::size_t formatVersion(SQLite::Database& database, const fs::path& path, std::size_t newest) {
    // One statement, so that all three are read from one state of the file.
    SQLite::Statement header(database,
                             "SELECT application_id, user_version, (SELECT count(*) FROM "
                             "sqlite_schema) FROM pragma_application_id, pragma_user_version");
    header.executeStep();
    const int id = header.getColumn(0).getInt();
    const std::size_t version = header.getColumn(1).getUInt();
    if (id == 0 && header.getColumn(2).getInt() == 0) return 0;
    if (id != applicationId) refuseForeignFile(path);
    if (version > newest) {
        throw InputError(fmt::format(
            "{} is from a newer Tailscope (format {}; this one reads up to {}), and was left "
            "untouched. Update Tailscope to open it.",
            path.string(), version, newest));
    }
    return version;
}

/// WAL mode needs shared memory, which network file systems lack. SQLite does not wait for other
/// connections when it changes the journal mode, so this retries. A read-only file keeps its mode.
void chooseJournal(SQLite::Database& database, const fs::path& path) {
    const char* pragma =
        isOnNetwork(path) ? "PRAGMA journal_mode = DELETE" : "PRAGMA journal_mode = WAL";
    const Stopwatch waited;
    while (database.tryExec(pragma) == SQLITE_BUSY && waited.seconds() < 5) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

/// WAL mode needs side files, even for reading. If those cannot be created and none exist, nobody
/// is writing, and the file can be opened as immutable.
bool mustOpenImmutable(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && ::access(path.parent_path().c_str(), W_OK) != 0 &&
           !fs::exists(path.string() + "-wal", ignored) &&
           !fs::exists(path.string() + "-journal", ignored);
}

/// SQLite would make a new file world-readable. Its log inherits the file's permissions.
void createPrivately(const fs::path& path) {
    if (const int file = ::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
        file >= 0)
        ::close(file);
}

/// Checkpoints the WAL after each commit, so that a copy of the main file alone is complete. It
/// waits briefly for readers; a slower reader runs the checkpoint itself when it closes.
int checkpointLog(void* /*unused*/, sqlite3* database, const char* name, int /*pages*/) {
    sqlite3_busy_timeout(database, 250);
    sqlite3_wal_checkpoint_v2(database, name, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(database, busyMilliseconds);
    return SQLITE_OK;
}

std::string uriOf(const fs::path& path) {
    createPrivately(path);
    std::string uri = "file://";
    for (const char letter : path.string()) {
        const bool isSpecial = letter == '%' || letter == '?' || letter == '#';
        uri += isSpecial ? fmt::format("%{:02x}", letter) : std::string(1, letter);
    }
    return uri + (mustOpenImmutable(path) ? "?immutable=1" : "");
}

/// The caller holds the write lock, so that the copy is still of the old format.
void backUp(const fs::path& path, std::size_t version) {
    const std::string backup = backupOf(path, version);
    const std::string partial = backup + ".partial";
    for (const char* ending : {"", "-journal", "-wal", "-shm"}) fs::remove(partial + ending);
    createPrivately(partial);
    SQLite::Database(path.string(), SQLite::OPEN_READONLY, busyMilliseconds)
        .backup(partial.c_str(), SQLite::Database::Save);
    fs::rename(partial, backup);
}

}  // namespace

Connection::Connection(const fs::path& path, std::span<const std::string_view> scripts)
    : Database(uriOf(fs::absolute(path)),
               SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_URI, busyMilliseconds),
      path_(path) {
    if (const std::size_t seen = formatVersion(*this, path, scripts.size());
        seen < scripts.size()) {
        if (seen > 0 &&
            (mustOpenImmutable(fs::absolute(path)) || ::access(path.c_str(), W_OK) != 0)) {
            // A read-only file cannot be migrated, so it is read through a migrated temporary copy.
            SQLite::Database copy("", SQLite::OPEN_READWRITE);
            SQLite::Backup(copy, *this).executeStep();
            for (const std::string_view script : scripts.subspan(seen))
                copy.exec(std::string(script));
            copy.exec("PRAGMA query_only = ON");
            static_cast<SQLite::Database&>(*this) = std::move(copy);
            return;
        }
        // auto_vacuum can only be set before the first table is created.
        if (seen == 0) exec("PRAGMA auto_vacuum = INCREMENTAL");
        SQLite::Transaction transaction = beginWrite();
        // Read again under the lock: another process may have done this meanwhile.
        const std::size_t found = formatVersion(*this, path, scripts.size());
        if (found > 0 && found < scripts.size()) backUp(fs::absolute(path), found);
        for (const std::string_view script : scripts.subspan(found)) exec(std::string(script));
        exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId,
                         scripts.size()));
        transaction.commit();
    }
    chooseJournal(*this, path);
    exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    sqlite3_wal_hook(getHandle(), checkpointLog, nullptr);
}

Connection::~Connection() {
    sqlite3_wal_checkpoint_v2(getHandle(), nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
}

bool Connection::isWritable() {
    return sqlite3_db_readonly(getHandle(), "main") == 0 &&
           execAndGet("PRAGMA query_only").getInt() == 0;
}

fs::path backupOf(const fs::path& path, std::size_t format) {
    return fmt::format("{}-v{}.backup", path.string(), format);
}

bool isWorkspaceFile(const fs::path& path) {
    std::error_code ignored;
    std::string header(72, '\0');
    if (fs::is_regular_file(path, ignored))
        std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
    return header.starts_with("SQLite format 3") && header.ends_with("TSCP");
}

void explain(const SQLite::Exception& failure, const fs::path& path) {
    const std::string name = path.string();
    std::error_code unknown;
    const bool hasNoRoom = fs::space(fs::absolute(path).parent_path(), unknown).available < 65536;
    const int code = failure.getErrorCode() & 0xff;
    // On a full disk, the WAL index fails with an I/O or open error, and not with SQLITE_FULL.
    switch (hasNoRoom && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) ? SQLITE_FULL : code) {
        case SQLITE_NOMEM: throw std::bad_alloc();
        case SQLITE_NOTADB: refuseForeignFile(path);
        case SQLITE_CANTOPEN:
            throw InputError(fmt::format(
                "Cannot open the workspace {}. Check that its folder exists and can be written to.",
                name));
        case SQLITE_READONLY:
            throw Error(
                fmt::format("{} is read-only. Copy it to a folder that you can write to.", name));
        case SQLITE_FULL:
            throw Error(
                fmt::format("The disk is full, so {} was not changed. Free some space.", name));
        case SQLITE_BUSY:
            throw Error(
                fmt::format("Another program keeps {} locked. Try again when it is done.", name));
        case SQLITE_CORRUPT:
            throw Error(fmt::format("{} is damaged. Restore it from a copy.", name));
        default: throw Error(fmt::format("The workspace {} failed: {}.", name, failure.what()));
    }
}

}  // namespace tailscope
