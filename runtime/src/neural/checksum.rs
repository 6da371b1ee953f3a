//! The CRC-32 of zip and PNG, as a `const fn`.

const POLYNOMIAL: u32 = 0xEDB8_8320;

static TABLE: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 8 {
            crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
            bit += 1;
        }
        table[byte] = crc;
        byte += 1;
    }
    table
};

pub(super) const fn crc32(mut bytes: &[u8]) -> u32 {
    let mut crc = u32::MAX;
    while let [byte, rest @ ..] = bytes {
        crc = (crc >> 8) ^ TABLE[(crc as u8 ^ *byte) as usize];
        bytes = rest;
    }
    !crc
}
