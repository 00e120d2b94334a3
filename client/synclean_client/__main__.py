from synclean_client.cli import main

main()
