"""Card data, art and sounds. Installed as `mesos.assets`."""
