#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {

std::vector<Slice> Workspace::slices(const std::string& dataset) try {
    std::vector<Slice> all;
    Connection* database = forReading();
    if (database == nullptr) return all;
    SQLite::Statement row(*database,
                          "SELECT conditions FROM slices WHERE dataset = ? ORDER BY name");
    bindAll(row, dataset);
    while (row.executeStep()) columns::decode(row.getColumn(0).getText(), all.emplace_back());
    return all;
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::saveSlice(const std::string& dataset, const Slice& slice) try {
    SQLite::Statement insert(forWriting(), "INSERT OR REPLACE INTO slices VALUES (?, ?, ?)");
    bindAll(insert, dataset, slice.name, columns::encode(slice));
    insert.exec();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

bool Workspace::removeSlice(const std::string& dataset, const std::string& name) try {
    if (forReading() == nullptr) return false;
    SQLite::Statement remove(forWriting(), "DELETE FROM slices WHERE dataset = ? AND name = ?");
    bindAll(remove, dataset, name);
    return remove.exec() > 0;
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

}  // namespace tailscope
