// Prints CLD2's best guess for each line of standard input.
#include <malloc.h>

#include <cstdio>
#include <cstdlib>

#include <cld2/public/compact_lang_det.h>

int main() {
  // CLD2 allocates on each call. Giving that back each time can slow it tenfold.
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  char* line = nullptr;
  size_t room = 0;
  for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
    CLD2::Language languages[3];
    int percents[3], text_bytes;
    double scores[3];
    bool reliable;
    CLD2::Language best = CLD2::ExtDetectLanguageSummary(
        line, length - 1, /*is_plain_text=*/true, nullptr, CLD2::kCLDFlagBestEffort,
        languages, percents, scores, nullptr, &text_bytes, &reliable);
    puts(CLD2::LanguageCode(best));
  }
  free(line);
}
