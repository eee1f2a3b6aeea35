#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

/// What an export leaves out, counted by rows.
class DroppedFields {
public:
    /// `loss` has to outlive this object.
    void note(bool holds, std::string_view loss) {
        if (holds) ++rows_[loss];
    }

    /// Gives one warning, if anything was dropped.
    void tell(std::string_view format, const Task& task) const;

private:
    std::map<std::string_view, std::int64_t> rows_;
};

/// Whether the id came from a file. Ids made by `assignIds` need no export, since an import makes
/// the same ones.
bool hasOwnId(const Example& example);

}  // namespace tailscope
