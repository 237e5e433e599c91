from mesos.cli import main

main(prog_name="mesos")
