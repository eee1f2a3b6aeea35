// Excel workbooks: finds the sheet, which is then read as any table.

#include <algorithm>
#include <charconv>

#include "core/base/wording.h"
#include "core/formats/format.h"
#include "core/formats/tabular/table_read.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"
#include "core/io/table/worksheet.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

struct SheetEntry {
    std::string name;
    std::string part;
    bool isHidden = false;
};

class Workbook {
public:
    Workbook(const fs::path& path, Collector& rows)
        : path_(path),
          rows_(rows),
          packedBytes_(rows.files().isFolder(path) ? 0 : rows.files().bytes(path).size()) {
        const fs::path main = mainPart();
        std::map<std::string, std::string> parts;
        std::string strings;
        std::string styles;
        parse(main.parent_path() / "_rels" / (main.filename().string() + ".rels"),
              {[&](auto, const XmlReader::Attributes& attribute) {
                  const std::string part =
                      (main.parent_path() / attribute("Target")).relative_path();
                  if (attribute("Type").ends_with("/worksheet"))
                      parts.emplace(attribute("Id"), part);
                  if (attribute("Type").ends_with("/sharedStrings")) strings = part;
                  if (attribute("Type").ends_with("/styles")) styles = part;
              }});
        parse(main, {[&](std::string_view element, const XmlReader::Attributes& attribute) {
                  if (element == "workbookPr")
                      formats_ = CellFormats(parseFlag(attribute("date1904")) == true);
                  if (element != "sheet") return;
                  auto part = parts.extract(std::string(attribute("id")));
                  if (!part) return;
                  const bool isHidden = attribute("state").ends_with("idden");
                  sheets_.push_back({std::string(attribute("name")), part.mapped(), isHidden});
              }});
        if (!styles.empty()) readStyles(styles);
        if (sheets_.empty()) refuse("it has no sheet");
        if (!strings.empty()) readSharedStrings(strings);
    }

    [[nodiscard]] const std::vector<SheetEntry>& sheets() const { return sheets_; }

    [[nodiscard]] Sheet load(const SheetEntry& entry) const {
        return {path_.string() + ", sheet " + shown(entry.name), bytesOf(entry.part), &strings_,
                &formats_, packedBytes_};
    }

private:
    [[noreturn]] void refuse(const std::string& fault) const {
        throw InputError(path_.string() + " is damaged: " + fault +
                         ". Save it again, or save the sheet as CSV.");
    }

    [[nodiscard]] std::string bytesOf(const std::string& part) const {
        // The workbook names its own parts, and may not name a file outside itself.
        const fs::path inside = fs::path(part).lexically_normal();
        if (inside.is_absolute() || inside.native().starts_with("..") ||
            !rows_.files().exists(path_ / inside)) {
            refuse("it has no " + shown(part));
        }
        return rows_.files().bytes(path_ / inside);
    }

    void parse(const std::string& part, XmlReader::Handlers handlers) const {
        const std::string bytes = bytesOf(part);
        XmlReader xml(path_ / part, bytes, std::move(handlers));
        while (xml.advance()) rows_.task().throwIfStopped();
    }

    [[nodiscard]] fs::path mainPart() const {
        fs::path main = "xl/workbook.xml";
        if (!rows_.files().exists(path_ / "_rels/.rels")) return main;
        parse("_rels/.rels", {[&main](auto, const XmlReader::Attributes& attribute) {
                  if (attribute("Type").ends_with("/officeDocument"))
                      main = fs::path(attribute("Target")).relative_path();
              }});
        return main;
    }

    void readStyles(const std::string& part) {
        std::string list;
        parse(part, {[&](std::string_view element, const XmlReader::Attributes& attribute) {
                  const std::string_view id = attribute("numFmtId");
                  std::size_t format = 0;
                  std::from_chars(id.begin(), id.end(), format);
                  if (element == "numFmts" || element == "dxfs" || element.ends_with("Xfs"))
                      list = element;
                  if (element == "numFmt" && list == "numFmts")
                      formats_.define(format, std::string(attribute("formatCode")));
                  if (element == "xf" && list == "cellXfs") formats_.addStyle(format);
              }});
    }

    void readSharedStrings(const std::string& part) {
        CellText text;
        UnpackBudget budget(path_, packedBytes_);
        parse(part, {[&](std::string_view element, const auto&) { text.open(element); },
                     [&](std::string_view element) {
                         text.close(element);
                         if (element != "si") return;
                         budget.spend(sizeof(std::string));
                         strings_.push_back(text.take());
                     },
                     [&](std::string_view run) {
                         if (text.add(run)) return;
                         throw InputError(path_.string() + " has a cell longer than " +
                                          withCommas(limits::textCharacters) +
                                          " characters, which is the limit. Shorten it.");
                     }});
    }

    fs::path path_;
    Collector& rows_;
    std::size_t packedBytes_;
    std::vector<SheetEntry> sheets_;
    std::vector<std::string> strings_;
    CellFormats formats_;
};

std::vector<Record> firstRows(SheetReader& reader) {
    std::vector<Record> records;
    for (Record record; records.size() < 50 && reader.next(record);) records.push_back(record);
    reader.rewind();
    return records;
}

/// The first sheet with a header, or failing that with any table. Cover sheets and notes often come
/// first.
std::string likeliestSheet(const Workbook& book, const Collector& rows) {
    constexpr std::size_t mostTried = 20;
    const SheetEntry* best = &book.sheets().front();
    int bestScore = -1;
    for (std::size_t at = 0; at < std::min(book.sheets().size(), mostTried) && bestScore < 3;
         ++at) {
        const SheetEntry& entry = book.sheets()[at];
        if (entry.isHidden) continue;
        const Sheet sheet = book.load(entry);
        SheetReader reader(sheet, rows.task());
        const std::vector<Record> records = firstRows(reader);
        const auto layout = findSheetLayout(records, rows.options());
        int score = records.empty() ? 0 : 1;
        if (layout) score = layout->hasClearHeader() ? 3 : 2;
        if (score <= bestScore) continue;
        best = &entry;
        bestScore = score;
    }
    return best->name;
}

void readXlsx(const fs::path& path, Collector& rows) {
    const Workbook book(path, rows);
    std::vector<std::string> names(book.sheets().size());
    std::ranges::transform(book.sheets(), names.begin(), &SheetEntry::name);
    const bool isGuessed = rows.options().part.empty() && names.size() > 1;
    const std::string name =
        rows.choosePart("sheet", names, isGuessed ? likeliestSheet(book, rows) : names[0]);
    if (isGuessed) {
        rows.task().warn(path.string() + " has the sheets " + listed(names) + ". Only " + name +
                         " was read; choose another with --sheet.");
    }
    if (const auto split = parseSplit(name)) rows.assumeSplit(*split);

    const Sheet sheet = book.load(*std::ranges::find(book.sheets(), name, &SheetEntry::name));
    SheetReader reader(sheet, rows.task());
    const TextFile place{.path = sheet.path};
    rows.expect(place);
    const std::vector<Record> records = firstRows(reader);
    if (records.empty()) return;
    auto layout = findSheetLayout(records, rows.options());
    if (!layout) refuseSheet(sheet.path, records, rows.options());
    layout->padded = false;
    readRecords(place, [&reader](Record& record) { return reader.next(record); }, *layout, rows);
}

bool isWorkbook(FileTree& files, const fs::path& path) {
    return files.isFolder(path / "xl/_rels") || files.exists(path / "xl/workbook.xml");
}

}  // namespace

Format xlsxFormat() {
    return {.info = {"xlsx", "Excel workbook", ".xlsx"},
            .readFolder = readXlsx,
            .ownsFolder = isWorkbook};
}

}  // namespace tailscope
