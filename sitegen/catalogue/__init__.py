"""Records joined: the store, the register, and the look-ups through which pages see them."""
