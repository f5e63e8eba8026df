// The parts of the runtime that need the C++ library.
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <new>
#include <string>
#include <typeinfo>

#include "recurtrace.h"

namespace recurtrace {
bool is_unwinding() { return std::uncaught_exception(); }
} // namespace recurtrace

namespace {

// Copies what is written, and leaves the buffering to the buffer behind it.
class Tap : public std::streambuf {
    std::streambuf *real;

    struct Muted {
        Muted() { recurtrace_mute(1); }
        ~Muted() { recurtrace_mute(-1); }
    };

    std::streamsize xsputn(const char *text, std::streamsize length) override {
        recurtrace_print(text, static_cast<recurtrace_size>(length));
        return Muted(), real->sputn(text, length);
    }

    int overflow(int character) override {
        char byte = static_cast<char>(character);
        return character == traits_type::eof() || xsputn(&byte, 1) ? 0 : traits_type::eof();
    }

    int sync() override { return Muted(), real->pubsync(); }

public:
    explicit Tap(std::streambuf *real) : real(real) {}
};

[[noreturn]] void report_uncaught() {
    if (const std::type_info *type = abi::__cxa_current_exception_type()) {
        const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        std::string text = std::string("uncaught ") + (name ? name : type->name());
        char kind = 'e';
        try {
            throw;
        } catch (const std::bad_alloc &) {
            kind = 'm';
        } catch (const std::exception &error) {
            text = text + ": " + error.what();
        } catch (const char *words) {
            text = text + ": " + words;
        } catch (...) {
        }
        recurtrace_fail(kind, text.c_str());
    }
    std::abort();
}

const std::terminate_handler usual_handler = std::set_terminate(report_uncaught);

bool tap_cout() { return std::cout.rdbuf(new Tap(std::cout.rdbuf())); }

// Only with GCC's library on Linux does `cout` write through output.c, until it is told not to.
#if !defined(__GLIBCXX__) || !defined(__ELF__)
const bool is_tapped = tap_cout();
#endif

// GCC's library gives `cout` a new buffer when it falls out of step with stdio.
bool sync_and_tap(bool (*sync)(bool), bool is_wanted) {
    bool was_in_step = sync(is_wanted);
    if (was_in_step && !is_wanted) tap_cout();
    return was_in_step;
}

} // namespace

#if defined(__GLIBCXX__) && defined(_WIN32)
extern "C" bool __real__ZNSt8ios_base15sync_with_stdioEb(bool);
extern "C" bool __wrap__ZNSt8ios_base15sync_with_stdioEb(bool is_wanted) {
    return sync_and_tap(__real__ZNSt8ios_base15sync_with_stdioEb, is_wanted);
}
#elif defined(__GLIBCXX__)
#include <dlfcn.h>

bool std::ios_base::sync_with_stdio(bool is_wanted) {
    void *real = dlsym(RTLD_NEXT, "_ZNSt8ios_base15sync_with_stdioEb");
    return sync_and_tap(reinterpret_cast<bool (*)(bool)>(real), is_wanted);
}
#endif

void *operator new[](std::size_t bytes) {
    void *block = operator new(bytes);
    recurtrace_array(block, bytes, nullptr, 1);
    return block;
}

void operator delete[](void *block) noexcept {
    recurtrace_forget(block);
    operator delete(block);
}

void operator delete[](void *block, std::size_t) noexcept { operator delete[](block); }
