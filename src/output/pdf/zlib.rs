//! PDF: zlib streams, appended to a vector.

use zlib_rs::{Deflate, DeflateFlush, Status};

pub(super) struct Compressor {
    state: Deflate,
    scratch: Box<[u8]>,
}

impl Compressor {
    pub(super) fn new() -> Self {
        Self { state: Deflate::new(6, true, 15), scratch: vec![0; 1 << 15].into() }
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
}

/// `data` as one zlib stream.
pub(super) fn zlib(data: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    Compressor::new().push(data, DeflateFlush::Finish, &mut out);
    out
}
