# Seconds that quanteda's kwic takes for each pattern, on ready-made tokens.
# Usage: Rscript kwic.R TOKENS THREADS PATTERN...
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(quanteda))
quanteda_options(threads = as.integer(arguments[2]))
tokens <- as.tokens(strsplit(readLines(arguments[1], encoding = "UTF-8", warn = FALSE), " ", fixed = TRUE))
for (pattern in arguments[-(1:2)]) {
  # quanteda writes out every sequence of words that a glob allows. It is not asked where those are
  # too many to hold.
  sizes <- vapply(strsplit(pattern, " ")[[1]], function(glob) sum(grepl(glob2rx(glob), types(tokens))), 0)
  if (prod(sizes) > 1e7) {
    cat("nan\n")
  } else {
    cat(system.time(kwic(tokens, phrase(pattern), window = 8, case_insensitive = FALSE))[["elapsed"]], "\n")
  }
}
