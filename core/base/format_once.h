#pragma once

// libstdc++ 15 compiles the whole engine of std::format in every source that calls it, which is
// most of such a source's compile time. The build includes this header everywhere, so that
// format_once.cpp alone has the engine. Any other library or version is left as it is.

#include <format>

#if _GLIBCXX_RELEASE == 15 && !defined(TAILSCOPE_FORMAT_ENGINE)
template <>
std::__format::_Sink_iter<char> std::__format::__do_vformat_to(_Sink_iter<char>, std::string_view,
                                                               const std::format_args&,
                                                               const std::locale*);
#endif
