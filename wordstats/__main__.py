from wordstats.ui.cli import main

main(prog_name="wordstats")
