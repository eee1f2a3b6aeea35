#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/fields.h"
#include "core/formats/formats.h"
#include "core/io/encoding.h"
#include "core/io/file_tree.h"
#include "core/io/read_warnings.h"

namespace tailscope {

/// Takes the rows from every reader, and does what is the same for all formats: it checks them,
/// gives them their split, reports progress, and puts the file and the line into messages.
class Collector {
public:
    /// `sources` is how many times `read` will be called.
    Collector(FileTree& files, ReadOptions options, Task task, std::size_t sources = 1);

    /// Readers open neighbouring files through this, and never directly.
    [[nodiscard]] FileTree& files() const { return files_; }
    [[nodiscard]] const ReadOptions& options() const { return options_; }
    [[nodiscard]] const Task& task() const { return task_; }

    /// Runs `reader` on one file or folder, whose rows are in `split` unless they or the options
    /// say otherwise. A BadRow becomes an InputError at the last `moveTo`.
    void read(const std::filesystem::path& path, std::string_view format, Split split,
              const std::function<void()>& reader);

    /// A reader calls this first, to report the encoding and to estimate the number of rows.
    void expect(const TextFile& file, std::size_t linesPerRow = 1);

    /// Sets the file and line that `add`, `note` and a BadRow refer to.
    void moveTo(const TextFile& file, std::size_t line);

    /// Throws BadRow.
    void add(Row row);

    /// Adds a prediction that has neither id nor text, and is matched to a row by its position.
    void addByPosition(Row row);

    /// The report of the source that is being read.
    SourceReport& report() { return result_.sources.back(); }

    /// Reports the source's sheets or languages, and returns the one that the options ask for.
    /// Default: `usual`. Throws InputError if the source does not have it.
    std::string choosePart(std::string_view noun, const std::vector<std::string>& parts,
                           const std::string& usual);

    /// Sets the default split of this source's remaining rows, overriding its file name.
    void assumeSplit(Split split) { split_ = split; }

    /// What the files hold beyond their rows, for `DatasetTraits::extra`.
    std::string& extra() { return result_.extra; }

    /// Records that the source can annotate slots, so an empty list means that a row has no slots.
    void expectSlots() { result_.saysSlots = true; }

    void expectRoles() { result_.saysRoles = true; }

    /// Warns that something on this line was skipped or altered. Repeats in a file make one
    /// warning.
    void note(std::string_view message);

    /// Throws InputError if two rows have the same id.
    ReadResult finish();

private:
    void append(Row row, bool byPosition);
    void check(const Example& example) const;
    void refuseRepeatedIds() const;
    void keepLines();
    [[nodiscard]] const std::filesystem::path& sourceOf(std::size_t row) const;

    FileTree& files_;
    ReadOptions options_;
    Task task_;
    std::size_t sources_;
    ReadResult result_;
    std::vector<std::uint32_t> lines_;  ///< One for each example.

    Split split_ = Split::Train;
    std::size_t expectedLines_ = 1;
    std::string file_;
    std::size_t line_ = 0;
    std::size_t moves_ = 0;
    ReadWarnings notes_;
};

}  // namespace tailscope
