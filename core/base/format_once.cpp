#include "core/base/format_once.h"

#if _GLIBCXX_RELEASE == 15 && defined(TAILSCOPE_FORMAT_ENGINE)
template std::__format::_Sink_iter<char> std::__format::__do_vformat_to(_Sink_iter<char>,
                                                                        std::string_view,
                                                                        const std::format_args&,
                                                                        const std::locale*);
#endif
