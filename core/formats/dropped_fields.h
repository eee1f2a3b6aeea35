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

    /// One warning, if anything was noted.
    void tell(std::string_view format, const Task& task) const;

private:
    std::map<std::string_view, std::int64_t> rows_;
};

/// Ids that `assignIds` made come back by themselves.
bool hasOwnId(const Example& example);

}  // namespace tailscope
