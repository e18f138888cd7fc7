//! What carts draw.
