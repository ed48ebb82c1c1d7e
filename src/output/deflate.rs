//! A compressor that appends to a vector.

use zlib_rs::{Deflate, DeflateFlush, Status};

pub(super) struct Compressor {
    state: Deflate,
    scratch: Box<[u8]>,
}

impl Compressor {
    /// A zlib stream if `wrapped`, and otherwise bare deflate blocks.
    pub(super) fn new(level: i32, wrapped: bool) -> Self {
        Self { state: Deflate::new(level, wrapped, 15), scratch: vec![0; 1 << 15].into() }
    }

    pub(super) fn push(&mut self, mut input: &[u8], flush: DeflateFlush, out: &mut Vec<u8>) {
        loop {
            let (read, written) = (self.state.total_in(), self.state.total_out());
            let status = self
                .state
                .compress(input, &mut self.scratch, flush)
                .expect("the stream is open, and there is room for output");
            let (read, written) = (
                (self.state.total_in() - read) as usize,
                (self.state.total_out() - written) as usize,
            );
            out.extend_from_slice(&self.scratch[..written]);
            input = &input[read..];
            if status == Status::StreamEnd || (input.is_empty() && written < self.scratch.len()) {
                return;
            }
        }
    }

    pub(super) fn is_started(&self) -> bool {
        self.state.total_in() > 0
    }

    /// Forgets all input, so that what follows does not depend on what this thread did before.
    pub(super) fn reset(&mut self) {
        self.state.reset();
    }
}

/// `data` as one zlib stream.
pub(super) fn zlib(data: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    Compressor::new(6, true).push(data, DeflateFlush::Finish, &mut out);
    out
}
