//! Confined child processes, in which a server admits and plays bots.
