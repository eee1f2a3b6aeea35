#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/text/unicode.h"

namespace tailscope {

/// Goes through a large JSON text one value at a time, so that each has a line and a place, and
/// only one is in memory. Everything throws BadRow for bad syntax.
class JsonWalk {
public:
    /// `onLine` hears of each line that the walk arrives at.
    explicit JsonWalk(std::string_view text, std::function<void(std::size_t)> onLine = {})
        : text_(text), onLine_(std::move(onLine)) {}

    /// Passes over white space, and gives the next byte, or 0 at the end.
    char peek();
    [[nodiscard]] std::size_t offset() const { return offset_; }

    Json value();
    void skipLine();

    /// The visitor has to take one value.
    void eachItem(const std::function<void()>& visit);
    void eachMember(const std::function<void(const std::string& key)>& visit);

private:
    void take(char mark);
    void each(char open, char close, const std::function<void()>& visit);

    std::string_view text_;
    std::function<void(std::size_t)> onLine_;
    std::size_t offset_ = 0;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

}  // namespace tailscope
