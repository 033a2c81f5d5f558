"""Part 2. Those left out leave a record: sum over what went unseen."""
