"""The `countup` command, with the floor's route and the probe added."""

from config import cli, settings

settings.ROOT_URLCONF = "benchmarks.floor"
settings.MIDDLEWARE.insert(0, "benchmarks.probe.middleware")

if __name__ == "__main__":
    cli.main()
