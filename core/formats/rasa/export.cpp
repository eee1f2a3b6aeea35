// Assigns the rows of a Rasa export to files. Data from other formats is added to an empty file.

#include "core/formats/rasa/export.h"

#include <algorithm>
#include <cstdint>
#include <fmt/format.h>
#include <map>
#include <set>

#include "core/base/wording.h"
#include "core/data/pairing.h"
#include "core/formats/dropped_fields.h"
#include "core/formats/rasa/document.h"
#include "core/formats/rasa/markup.h"
#include "core/formats/rasa/yaml_patch.h"
#include "core/formats/rasa/yaml_write.h"

namespace tailscope {
namespace {

std::string wholeKey(const Example& row) {
    return labelledKey(row).append(1, '\0').append(std::to_string(row.count)).append(row.extra);
}

class Exporter {
public:
    Exporter(const PatchRequest& request, const Task& task)
        : request_(request), task_(task), isYaml_(request.format == rasaYamlName) {}

    std::vector<KeptFile> run() {
        warnOfDroppedFields();
        chooseFiles();
        for (const KeptFile& file : files_) {
            task_.advance("Reading " + file.name.string());
            documents_.push_back(isYaml_ ? parseRasaYaml(file) : parseRasaJson(file));
            changes_.push_back({.rows = ExampleList(documents_.back().entries.size())});
        }
        placeRows();
        std::vector<KeptFile> written;
        for (std::size_t at = 0; at < files_.size(); ++at) {
            KeptFile& file = files_[at];
            task_.advance("Writing " + file.name.string());
            if (!changes_[at].changeNothingIn(documents_[at])) {
                file.text = isYaml_ ? patchRasaYaml(file, documents_[at], changes_[at], task_)
                                    : patchRasaJson(file, documents_[at], changes_[at]);
            } else if (at >= firstNewFile_) {
                // This split's rows are in another file, with the split in their metadata.
                continue;
            }
            written.push_back(std::move(file));
        }
        return written;
    }

private:
    struct Place {
        std::size_t file = 0;
        std::size_t entry = 0;
    };

    void warnOfDroppedFields() const {
        DroppedFields dropped;
        std::int64_t inexact = 0;
        std::int64_t unlabelled = 0;
        for (const Example* row : request_.rows) {
            dropped.note(hasOwnId(*row), "ids");
            dropped.note(!row->context.empty(), "context");
            dropped.note(!row->program.empty(), "programs");
            inexact += isYaml_ && !writeRasaMarks(*row).isExact ? 1 : 0;
            unlabelled += isYaml_ && row->intent.empty() ? 1 : 0;
        }
        dropped.tell(request_.format, task_);
        if (inexact > 0) {
            task_.warn(
                fmt::format("Rasa's annotations cannot express {}, because of brackets, outer "
                            "spaces or overlapping slots. "
                            "Rasa gets the nearest form, and the exact one is in the metadata.",
                            counted(inexact, "row")));
        }
        if (unlabelled > 0) {
            task_.warn(fmt::format("Rasa cannot train on the {} with no intent.",
                                   counted(unlabelled, "row")));
        }
    }

    [[nodiscard]] KeptFile fileOf(std::filesystem::path name, Split split,
                                  const RasaResources& resources) const {
        return {.name = name.replace_extension(isYaml_ ? ".yml" : ".json"),
                .format = request_.format,
                .split = split,
                .text = isYaml_ ? rasaYamlOf(resources) : rasaJsonOf(resources)};
    }

    void chooseFiles() {
        for (KeptFile file : request_.kept) {
            if (file.format != request_.format)
                file = fileOf(file.name, file.split, convertResources(file, task_));
            addKeptFile(files_, std::move(file));
        }
        std::set<Split> splits;
        for (const Example* row : request_.rows) splits.insert(row->split);
        if (request_.toFolder) {
            firstNewFile_ = files_.size();
            for (const Split split : splits) {
                if (std::ranges::count(files_, split, &KeptFile::split) > 0) continue;
                addKeptFile(files_,
                            fileOf(split == Split::Train ? "nlu" : nameOf(split), split, {}));
            }
            return;
        }
        if (files_.size() != 1) files_ = {joined(request_.split.value_or(Split::Train))};
        if (splits.size() > 1) {
            task_.warn(
                "The splits share one file, told apart by metadata, and Rasa would train on all of "
                "them. Name one with --split, or end --output with / for a folder.");
        }
    }

    [[nodiscard]] KeptFile joined(Split split) const {
        RasaResources resources;
        for (const KeptFile& file : files_) {
            if (!isYaml_) resources.add(parseRasaJson(file).resources);
        }
        KeptFile file = fileOf("nlu", split, resources);
        if (isYaml_) file.text = joinRasaYaml(files_, split);
        return file;
    }

    /// Finds the original entry of each row. A row whose text was edited takes an unmatched entry
    /// of its intent that lies between the entries of its neighbours.
    [[nodiscard]] std::vector<std::optional<std::size_t>> pairWith(
        const ExampleList& before) const {
        const ExampleList& rows = request_.rows;
        auto partners = pairRows(before, rows, {wholeKey, labelledKey, textKey});
        std::vector<bool> taken(before.size());
        for (const auto& partner : partners) {
            if (partner) taken[*partner] = true;
        }
        std::size_t next = 0;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            std::optional<std::size_t>& partner = partners[at];
            // A few rows before it may have been removed.
            const std::size_t end = std::min(before.size(), next + 1000);
            for (std::size_t free = next; !partner && free < end && !taken[free]; ++free) {
                if (before[free]->intent != rows[at]->intent ||
                    before[free]->split != rows[at]->split)
                    continue;
                partner = free;
                taken[free] = true;
            }
            if (partner) next = *partner + 1;
        }
        return partners;
    }

    void placeRows() {
        ExampleList before;
        std::vector<Place> places;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            const std::vector<RasaEntry>& entries = documents_[file].entries;
            for (std::size_t entry = 0; entry < entries.size(); ++entry) {
                before.push_back(&entries[entry].example);
                places.push_back({file, entry});
                filesOf_[{entries[entry].example.intent, entries[entry].example.split}].insert(
                    file);
            }
        }
        const auto partners = pairWith(before);
        for (std::size_t at = 0; at < partners.size(); ++at) {
            const Example* row = request_.rows[at];
            const std::optional<std::size_t>& partner = partners[at];
            const std::set<std::size_t>& intentFiles = filesOf_[{row->intent, row->split}];
            if (!partner) {
                const std::size_t file =
                    intentFiles.empty() ? fileFor(row->split) : *intentFiles.begin();
                changes_[file].additions.push_back({row});
                continue;
            }
            const auto [file, entry] = places[*partner];
            if (intentFiles.empty() || intentFiles.contains(file)) {
                changes_[file].rows[entry] = row;
            } else {
                changes_[*intentFiles.begin()].additions.push_back(
                    {row, &documents_[file].entries[entry]});
            }
        }
    }

    /// Where a new intent goes: the split's file with the most examples.
    [[nodiscard]] std::size_t fileFor(Split split) const {
        if (!request_.toFolder) return 0;
        std::size_t best = files_.size();
        for (std::size_t at = 0; at < files_.size(); ++at) {
            if (files_[at].split != split) continue;
            if (best == files_.size() || changes_[at].rows.size() > changes_[best].rows.size())
                best = at;
        }
        return best;
    }

    const PatchRequest& request_;
    const Task& task_;
    bool isYaml_;
    std::vector<KeptFile> files_;
    std::size_t firstNewFile_ = SIZE_MAX;
    std::vector<RasaDocument> documents_;
    std::vector<RasaChanges> changes_;
    std::map<std::pair<std::string_view, Split>, std::set<std::size_t>> filesOf_;
};

}  // namespace

std::vector<KeptFile> exportRasa(const PatchRequest& request, const Task& task) {
    return Exporter(request, task).run();
}

}  // namespace tailscope
