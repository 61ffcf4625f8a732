"""All that speaks Discord. `registry` lists the commands, the screens and each half's presenter."""
