#include "core/formats/project_export.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <tuple>
#include <unordered_map>

#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/data/merge.h"
#include "core/data/pairing.h"
#include "core/formats/rasa/document.h"
#include "core/formats/rasa/export.h"
#include "core/formats/rasa/project.h"
#include "core/formats/rasa/renames.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

std::vector<Example> rowsIn(const std::vector<KeptFile>& files) {
    std::vector<Example> rows;
    for (const KeptFile& file : files) {
        for (RasaEntry& entry :
             (file.format == rasaYamlName ? parseRasaYaml(file) : parseRasaJson(file)).entries)
            rows.push_back(std::move(entry.example));
    }
    return rows;
}

ExampleList listOf(const std::vector<Example>& rows) {
    ExampleList list;
    list.reserve(rows.size());
    for (const Example& row : rows) list.push_back(&row);
    return list;
}

std::optional<std::string> bytesAt(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? std::optional(readFile(path)) : std::nullopt;
}

/// The kept file with its current content. An earlier export may have converted it to UTF-8.
KeptFile reread(KeptFile file, const fs::path& path, const std::string& bytes) {
    file.text = decodeText(path, bytes, firstInvalidUtf8(bytes) ? file.encoding : "").text;
    file.hasByteOrderMark = bytes.starts_with(byteOrderMark);
    return file;
}

/// The rows to export, with every difference from the imported files recorded as an edit, whether
/// it came from a review, a label map or an appended file.
Dataset withAllEdits(const Dataset& dataset, const ExampleList& rows,
                     const std::vector<Example>& imported) {
    Dataset ours{.traits = {.edits = dataset.traits.edits}};
    for (const Example* row : rows) ours.examples.push_back(*row);
    // A review's edits are already recorded by row, so they are applied to the imported rows first.
    Merge reviewed = mergeEdits(ours, imported, Prefer::Edits);
    Dataset before{.examples = std::move(reviewed.rows)};
    for (std::size_t at = 0; at < before.examples.size(); ++at) {
        const auto source = reviewed.sources[at];
        before.examples[at].id = source ? ours.examples[*source].id : fmt::format("\n{}", at);
    }
    recordEdits(before, ours);
    return ours;
}

/// Takes counts, segments and metadata from the data set, unless the files' own have changed since
/// the import.
void takeMetadata(Merge& merge, const Dataset& ours, const std::vector<Example>& imported) {
    const auto keyOf = [](const Example& row) {
        return fmt::format("{}\n{}\n{}", row.count, nameOf(row.segment), row.extra);
    };
    std::unordered_map<std::string, std::string> asImported;
    for (const Example& row : imported) asImported.emplace(textKey(row), keyOf(row));
    for (std::size_t at = 0; at < merge.rows.size(); ++at) {
        Example& row = merge.rows[at];
        const auto was = asImported.find(textKey(row));
        if (!merge.sources[at] || (was != asImported.end() && was->second != keyOf(row))) continue;
        const Example& own = ours.examples[*merge.sources[at]];
        std::tie(row.count, row.segment, row.extra) = std::tie(own.count, own.segment, own.extra);
    }
}

/// Whether at least half of the shorter list has its texts in the other.
bool areRelated(const std::vector<Example>& one, const std::vector<Example>& other) {
    const auto partners = pairRows(listOf(one), listOf(other),
                                   {[](const Example& row) { return normalise(row.text); }});
    const auto shared =
        std::ranges::count_if(partners, [](const auto& each) { return each.has_value(); });
    return 2 * shared >= std::min(std::ssize(one), std::ssize(other));
}

std::vector<fs::path> yamlFilesOf(const fs::path& project) {
    std::vector<fs::path> files{project / "domain.yml", project / "domain.yaml"};
    for (const char* folder : {"domain", "data", "tests"}) {
        std::error_code ignored;
        for (const fs::path& file : fs::recursive_directory_iterator(project / folder, ignored)) {
            if (isNamedYaml(file)) files.push_back(file);
        }
    }
    std::erase_if(files, [](const fs::path& file) { return !fs::is_regular_file(file); });
    std::ranges::sort(files);
    return files;
}

void renameInProject(const fs::path& project, const Merge& merge, ExportPlan& plan) {
    std::set<std::string> remaining;
    for (const Example& row : merge.rows) remaining.insert(row.intent);
    std::vector<std::string> changed;
    for (const fs::path& path : yamlFilesOf(project)) {
        auto file = std::ranges::find_if(plan.files, [&path](const FileChange& each) {
            return each.before && fs::equivalent(each.path, path);
        });
        const std::string bytes = file != plan.files.end() ? file->after : readFile(path);
        const TextFile text = decodeText(path, bytes);
        const std::string renamed = renameRasaIntents(text, merge.renames, remaining);
        if (renamed == text.text) continue;
        if (file == plan.files.end()) file = plan.files.insert(file, {path, bytes});
        file->after = std::string(bytes.starts_with(byteOrderMark) ? byteOrderMark : "") + renamed;
        changed.push_back(path.lexically_relative(project).string());
    }
    for (const auto& [from, to] : merge.renames) {
        if (!changed.empty())
            plan.changes.push_back(
                fmt::format("the intent {} is {} in {}", from, to, listed(changed)));
    }
}

}  // namespace

std::optional<ExportPlan> planExport(const Dataset& dataset, const WriteOptions& options,
                                     const fs::path& output, const Task& task) {
    const Format& format = exportFormat(options.format);
    if (format.patch == nullptr) return std::nullopt;
    PatchRequest request = patchRequest(dataset, format, options.split, task);
    std::error_code ignored;
    // A new path without an extension is a folder if there are several files to write.
    request.toFolder =
        fs::exists(output, ignored)
            ? fs::is_directory(output, ignored)
            : !output.has_filename() || (!output.has_extension() && request.kept.size() > 1);
    const auto pathOf = [&](const KeptFile& file) {
        return request.toFolder ? output / file.name : output;
    };
    const fs::path project = rasaProjectAround(output);
    const auto isTraining = [](const Example* row) { return row->split == Split::Train; };
    if (!request.toFolder && !project.empty() && !std::ranges::all_of(request.rows, isTraining) &&
        fs::absolute(output).lexically_relative(project).begin()->string() == "data") {
        throw InputError(
            fmt::format("Rasa would train on the dev and test rows in {}. Name the project's "
                        "folder, or add --split train.",
                        output.string()));
    }

    std::vector<KeptFile> present;
    for (const KeptFile& file : request.kept) {
        if (file.format != request.format || (!request.toFolder && request.kept.size() > 1))
            continue;
        if (const auto bytes = bytesAt(pathOf(file)))
            present.push_back(reread(file, pathOf(file), *bytes));
    }
    if (request.toFolder && !present.empty()) {
        // For a project, use the files that it currently has. Any other folder gets all imported
        // files.
        for (KeptFile& file : project.empty()
                                  ? request.kept
                                  : keptFiles(readExamples({output}, {}, {task.stop}).extra)) {
            const bool isWanted =
                file.format == request.format && file.split == options.split.value_or(file.split);
            if (isWanted && std::ranges::count(present, file.name, &KeptFile::name) == 0)
                present.push_back(std::move(file));
        }
    }
    ExportPlan plan;
    Merge merge;
    if (!present.empty()) {
        const std::vector<Example> imported = rowsIn(request.kept);
        std::vector<Example> now = rowsIn(present);
        plan.isMerge = request.toFolder || areRelated(imported, now);
        if (plan.isMerge) {
            const Dataset ours = withAllEdits(dataset, request.rows, imported);
            merge = mergeEdits(ours, std::move(now), Prefer::Edits);
            takeMetadata(merge, ours, imported);
            request.rows = listOf(merge.rows);
            request.kept = std::move(present);
            plan.changes = merge.changes;
            plan.conflicts = merge.conflicts;
        }
    }
    for (const KeptFile& file : format.patch(request, task)) {
        FileChange change{pathOf(file), bytesAt(pathOf(file)), bytesOf(file)};
        if (change.before != change.after) plan.files.push_back(std::move(change));
    }
    if (!project.empty() && !merge.renames.empty()) renameInProject(project, merge, plan);
    return plan;
}

void writePlan(const ExportPlan& plan) {
    for (const FileChange& file : plan.files) {
        if (bytesAt(file.path) == file.before) continue;
        throw InputError(fmt::format(
            "{} has changed since the export was planned, so nothing was written. Export again.",
            file.path.string()));
    }
    for (const FileChange& file : plan.files) writeFile(file.path, file.after);
}

std::string keepOnlyTexts(const std::string& extra, const std::unordered_set<std::string>& texts) {
    std::vector<KeptFile> files = keptFiles(extra);
    if (files.empty()) return extra;
    for (KeptFile& file : files) {
        std::vector<Example> rows = rowsIn({file});
        if (std::erase_if(rows,
                          [&texts](const Example& row) { return !texts.contains(row.text); }) == 0)
            continue;
        file.text = exportRasa({.format = file.format, .rows = listOf(rows), .kept = {file}}, {})
                        .at(0)
                        .text;
    }
    return keepFiles(std::move(files));
}

}  // namespace tailscope
