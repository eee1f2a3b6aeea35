#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace tailscope {

/// The only use of expat. Names come without their prefixes.
class XmlReader {
public:
    /// An element's attribute by name; empty if it has none.
    using Attributes = std::function<std::string_view(std::string_view)>;

    struct Handlers {
        std::function<void(std::string_view name, const Attributes&)> open;
        std::function<void(std::string_view name)> close;
        std::function<void(std::string_view text)> text;
    };

    /// `bytes` have to outlive this object. Handlers that are not wanted may be left out.
    XmlReader(std::filesystem::path path, std::string_view bytes, Handlers handlers);
    XmlReader(const XmlReader&) = delete;
    XmlReader& operator=(const XmlReader&) = delete;
    ~XmlReader() = default;

    /// Parses a few more kilobytes, and returns false at the end. Rethrows the handlers'
    /// exceptions. Throws InputError for bad XML, nesting beyond the limit, or a document type,
    /// whose entities could expand without bound.
    bool advance();

private:
    void guard(const std::function<void()>& handler);
    [[noreturn]] void refuse(const std::string& fault) const;

    std::filesystem::path path_;
    std::string_view rest_;
    Handlers handlers_;
    std::shared_ptr<XML_ParserStruct> parser_;
    std::size_t depth_ = 0;
    bool ended_ = false;
    std::exception_ptr failure_;
};

}  // namespace tailscope
