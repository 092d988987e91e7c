//! Rule text goes in; the tree, with every grouping spelled out, or the report comes out.

mod accepted;
mod outline;
mod refused;
