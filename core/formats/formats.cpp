#include "core/formats/formats.h"

#include <algorithm>
#include <fmt/format.h>
#include <ostream>

#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/formats/format.h"
#include "core/formats/project_export.h"
#include "core/formats/sources.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// Of two formats that match a file equally well, the earlier is taken. JSON documents
/// come after their dialects, since that format accepts any of them.
const std::vector<Format>& formats() {
    static const std::vector<Format> table{
        jsonlFormat(),    csvFormat(),          tsvFormat(),         seqFormat(),
        rasaYamlFormat(), rasaJsonFormat(),     rasaResultsFormat(), smcalflowFormat(),
        snipsFormat(),    dialogflowFormat(),   luisFormat(),        cluFormat(),
        watsonFormat(),   dialogflowCxFormat(), lexFormat(),         alexaFormat(),
        massiveFormat(),  jsonFormat(),         conllFormat(),       topFormat(),
        hwuFormat(),      xlsxFormat(),         parquetFormat()};
    return table;
}

const Format& formatNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const Format& format : formats()) {
        if (format.info.name == foldCase(name)) return format;
        names.push_back(format.info.name);
    }
    throw InputError(unknownChoice("format", name, names));
}

/// A file that no format claims is read as a table, since that reader can say what it lacks.
const Format& formatOfFile(const TextFile& file, const ReadOptions& options) {
    const Sniffer input(file, options);
    if (const Format* format = detectFormat(input)) return *format;
    input.refuseMarkup();
    return formatNamed(input.table() && input.table()->separator == '\t' ? "tsv" : "csv");
}

/// The common parent folder of the paths. Kept files are named relative to it.
fs::path rootOf(FileTree& files, const std::vector<fs::path>& paths) {
    fs::path root;
    for (const fs::path& path : paths) {
        const fs::path folder =
            fs::absolute(files.isFolder(path) ? path : path / "..").lexically_normal();
        fs::path shared;
        const auto end = root.empty() ? folder.end() : std::ranges::mismatch(folder, root).in1;
        for (auto part = folder.begin(); part != end; ++part) shared /= *part;
        root = shared;
    }
    return root;
}

/// `asked` is null if the format is to be detected.
void readSource(const Source& source, const Format* asked, Collector& rows,
                std::vector<KeptFile>& kept) {
    const Split split = source.split.value_or(Split::Train);
    if (asked != nullptr && source.folderFormat != asked &&
        (source.folderFormat != nullptr || asked->read == nullptr)) {
        throw InputError(fmt::format("{} is not in the format {} ({}). Leave out --format.",
                                     source.path.string(), asked->info.name, asked->info.title));
    }
    if (const Format* format = source.folderFormat) {
        rows.read(source.path, format->info.name, split,
                  [&] { format->readFolder(source.path, rows); });
        return;
    }
    TextFile file = rows.files().text(source.path, rows.options().encoding);
    if (file.text.find_first_not_of(" \t\r\n") == std::string::npos) {
        rows.read(source.path, "", split, [&] { rows.expect(file); });
        return;
    }
    const Format* known = asked != nullptr ? asked : source.fileFormat;
    const Format& format = known != nullptr ? *known : formatOfFile(file, rows.options());
    rows.read(source.path, format.info.name, split, [&] { format.read(file, rows); });
    if (format.patch == nullptr || rows.options().predictions) return;
    kept.push_back({.name = withoutGz(file.path),
                    .format = format.info.name,
                    .split = rows.options().split.value_or(split),
                    .encoding = file.encoding,
                    .hasByteOrderMark = rows.files().bytes(file.path).starts_with(byteOrderMark),
                    .text = std::move(file.text)});
}

ExampleList rowsToWrite(const Dataset& dataset, std::optional<Split> split) {
    ExampleList examples;
    for (const Example& example : dataset.examples) {
        if (!split || example.split == *split) examples.push_back(&example);
    }
    return examples;
}

/// Returns the rows to write, after warning of the fields that the export will drop.
ExampleList startExport(const Dataset& dataset, const Format& format, std::optional<Split> split,
                        const Task& task) {
    ExampleList examples = rowsToWrite(dataset, split);
    if (split && examples.empty()) {
        task.warn(fmt::format("{} has no {} rows.", dataset.ref.name, nameOf(*split)));
    }
    if (format.warnOfDroppedFields != nullptr) format.warnOfDroppedFields(examples, task);
    return examples;
}

void writeSplitFolders(const Dataset& dataset, const Format& format, const fs::path& output,
                       const Task& task) {
    const auto total = static_cast<double>(dataset.examples.size());
    double done = 0;
    for (const Split split : allSplits) {
        const ExampleList examples = rowsToWrite(dataset, split);
        const fs::path folder = output / nameOf(split);
        const double share = static_cast<double>(examples.size()) / total;
        if (!examples.empty()) {
            format.writeFolder(examples, folder, task.part(done, done + share));
            done += share;
        } else if (std::error_code ignored; fs::exists(folder, ignored)) {
            task.warn(fmt::format("{} already existed, and is not part of this export.",
                                  folder.string()));
        }
    }
}

}  // namespace

const Format* detectFormat(const Sniffer& input) {
    for (const bool isDialect : {true, false}) {
        for (const Format& format : formats()) {
            if (format.isDialect == isDialect && format.detect != nullptr && format.detect(input))
                return &format;
        }
    }
    return nullptr;
}

const Format& exportFormat(const std::string& name) {
    const Format& format = formatNamed(name);
    if (format.info.exports) return format;
    std::vector<std::string> names;
    for (const Format& other : formats()) {
        if (other.info.exports) names.push_back(other.info.name);
    }
    throw InputError(fmt::format("The {} format is only read. Export as {}.", format.info.name,
                                 listed(names, "or")));
}

PatchRequest patchRequest(const Dataset& dataset, const Format& format, std::optional<Split> split,
                          const Task& task) {
    PatchRequest request{format.info.name, startExport(dataset, format, split, task), split,
                         keptFiles(dataset.traits.extra)};
    std::erase_if(request.kept, [split](const KeptFile& file) {
        return file.split != split.value_or(file.split);
    });
    for (const KeptFile& file : request.kept) {
        if (file.encoding == "UTF-8" || file.format != request.format) continue;
        task.warn(fmt::format("{} was in {}, and is written in UTF-8.", file.name.string(),
                              file.encoding));
    }
    return request;
}

std::vector<FormatInfo> formatTable() {
    std::vector<FormatInfo> table;
    for (const Format& format : formats()) table.push_back(format.info);
    return table;
}

ReadResult readExamples(const std::vector<fs::path>& paths, const ReadOptions& options,
                        const Task& task) {
    FileTree files(task);
    return readExamples(files, paths, options, task);
}

ReadResult readExamples(FileTree& files, const std::vector<fs::path>& paths,
                        const ReadOptions& options, const Task& task) {
    if (paths.empty()) throw InputError("Name a file or a folder to read.");
    const Format* asked = options.format.empty() ? nullptr : &formatNamed(options.format);
    const std::vector<Source> sources = findSources(files, paths, formats(), options, task);
    Collector rows(files, options, task, sources.size());
    std::vector<KeptFile> kept;
    for (const Source& source : sources) readSource(source, asked, rows, kept);
    ReadResult result = rows.finish();
    if (!kept.empty()) {
        const fs::path root = rootOf(files, paths);
        for (KeptFile& file : kept)
            file.name = fs::absolute(file.name).lexically_normal().lexically_relative(root);
        result.extra = keepFiles(std::move(kept));
    }
    for (const SourceReport& source : result.sources) {
        if (source.rows > 0) continue;
        const std::string problem = fmt::format("{} has no rows.", source.path.string());
        if (result.examples.empty()) throw InputError(problem + " Name a file with examples.");
        // A Rasa file may hold only synonyms, or an empty list of errors.
        if (!source.format.starts_with("rasa")) task.warn(problem);
    }
    return result;
}

std::vector<std::string> readLines(const fs::path& path, const std::string& encoding) {
    const TextFile file = readTextFile(path, encoding);
    std::vector<std::string> lines;
    LineReader reader(file.text);
    while (const auto line = reader.next()) lines.emplace_back(*line);
    return lines;
}

void writeExamples(const Dataset& dataset, const WriteOptions& options, std::ostream& output,
                   const Task& task) {
    const Format& format = exportFormat(options.format);
    if (format.patch != nullptr) {
        output << bytesOf(
            format.patch(patchRequest(dataset, format, options.split, task), task).at(0));
        return;
    }
    if (format.write == nullptr) {
        throw InputError(
            fmt::format("The {} format is a folder. Name one with --output.", format.info.name));
    }
    format.write(startExport(dataset, format, options.split, task), output, task);
}

void writeExamples(const Dataset& dataset, const WriteOptions& options, const fs::path& output,
                   const Task& task) {
    if (const std::optional<ExportPlan> plan = planExport(dataset, options, output, task)) {
        writePlan(*plan);
        return;
    }
    const Format& format = exportFormat(options.format);
    std::error_code ignored;
    const bool needsFolder = format.write == nullptr;
    if (fs::exists(output, ignored) && fs::is_directory(output, ignored) != needsFolder) {
        throw InputError(fmt::format("The {} format is a {}, and {} is not. Name another output.",
                                     format.info.name, needsFolder ? "folder" : "file",
                                     output.string()));
    }
    const ExampleList examples = startExport(dataset, format, options.split, task);
    if (!needsFolder) {
        writeFile(output, [&](std::ostream& stream) { format.write(examples, stream, task); });
    } else if (options.split) {
        format.writeFolder(examples, output, task);
    } else {
        writeSplitFolders(dataset, format, output, task);
    }
}

}  // namespace tailscope
