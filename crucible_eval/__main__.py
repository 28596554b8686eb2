from crucible_eval.cli import main

main()
