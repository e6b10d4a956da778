from wordstats.cli import main

main(prog_name="wordstats")
