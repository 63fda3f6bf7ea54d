// An include handler may throw, and Rust cannot catch that.
extern "C" void hlslc_catch(void (*work)(void *), void *data) {
    try {
        work(data);
    } catch (...) {
    }
}
