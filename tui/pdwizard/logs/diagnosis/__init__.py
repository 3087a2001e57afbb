"""From log bytes to causes and fixes. Pure: it is fed pieces, and keeps little of them."""
