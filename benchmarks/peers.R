# Text to a co-occurrence matrix. Usage: Rscript peers.R PEER TEXT PATTERN THREADS CELLS
# Prints the seconds taken, and writes every cell to CELLS so that it can be checked.
arguments <- commandArgs(trailingOnly = TRUE)
peer <- arguments[1]
pattern <- arguments[3]
threads <- as.integer(arguments[4])
suppressMessages({
  library(Matrix)
  library(peer, character.only = TRUE)
})

started <- Sys.time()
lines <- readLines(arguments[2], encoding = "UTF-8", warn = FALSE)
# One regular expression is both peers' quickest way to our tokens; quanteda's default tokenizer
# is several times slower.
words <- stringi::stri_extract_all_regex(
  stringi::stri_trans_tolower(lines), pattern, omit_no_match = TRUE
)
if (peer == "quanteda") {
  quanteda_options(threads = threads)
  tokens <- as.tokens(words)
  frequency <- tabulate(unlist(unclass(tokens), use.names = FALSE), length(types(tokens)))
  tokens <- tokens_keep(tokens, types(tokens)[frequency >= 5], valuetype = "fixed",
                        case_insensitive = FALSE, padding = TRUE)
  counts <- fcm(tokens, context = "window", window = 5, tri = TRUE)
} else {
  options(rsparse_omp_threads = threads)
  tokens <- itoken(words, progressbar = FALSE)
  vectorizer <- vocab_vectorizer(create_vocabulary(tokens))
  counts <- create_tcm(tokens, vectorizer, skip_grams_window = 5, weights = rep(1, 5))
}
cat(as.numeric(Sys.time() - started, units = "secs"), "\n")

cells <- mat2triplet(counts)
writeLines(rownames(counts), paste0(arguments[5], ".words"), useBytes = TRUE)
writeBin(as.integer(c(cells$i, cells$j, cells$x)), arguments[5])
