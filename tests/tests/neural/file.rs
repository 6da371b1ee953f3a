use walkon::neural::NetworkErrorKind::{self, *};
use walkon::neural::{Network, NetworkError, NetworkFile, Shape};

use crate::reference;

pub const FILE: &[u8] = include_bytes!("../../fixtures/network-1/reference.network");

fn told<T: std::fmt::Debug>(result: Result<T, NetworkError>) -> (NetworkErrorKind, String) {
    let error = result.unwrap_err();
    (error.kind(), error.to_string())
}

/// The fixture with one word replaced, and a checksum to match.
fn rewritten(at: usize, word: u32) -> Vec<u8> {
    let mut bytes = FILE[..FILE.len() - 4].to_vec();
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    let crc = !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    [&bytes[..], &crc.to_le_bytes()].concat()
}

#[test]
fn the_fixture_is_embedded_described_and_written_again() {
    const EMBEDDED: Network<2, 2, 1> =
        walkon::include_network!("../../fixtures/network-1/reference.network", ["near", "hurt"], ["flee"]);
    assert_eq!(EMBEDDED, reference());
    assert_eq!(reference().to_bytes(["near", "hurt"], ["flee"]).unwrap(), FILE);

    let file = NetworkFile::parse(FILE).unwrap();
    assert_eq!(file.shape(), Shape::new(2, 2, 1, 0));
    assert_eq!(file.input_names().collect::<Vec<_>>(), ["near", "hurt"]);
    assert_eq!(file.output_names().collect::<Vec<_>>(), ["flee"]);
}

#[test]
fn another_shape_or_other_names_are_refused() {
    assert_eq!(
        told(Network::<2, 2, 1, 1>::from_bytes(FILE, ["near", "hurt"], ["flee"])),
        (WrongShape, "expected a Network<2, 2, 1, 1>, but found a Network<2, 2, 1>".into()),
    );
    let load = |inputs, output| told(Network::<2, 2, 1>::from_bytes(FILE, inputs, [output]));
    assert_eq!(
        load(["hurt", "near"], "flee"),
        (WrongName, "the file's input at index 0 is `near`, not `hurt`".into()),
    );
    assert_eq!(load(["near", "hurt"], "fleet").1, "the file's output at index 0 is `flee`, not `fleet`");
    assert_eq!(told(reference().to_bytes(["a", &"é".repeat(128)], ["b"])).0, WrongName);
}

#[test]
fn every_cut_and_every_flipped_bit_is_noticed() {
    for at in 0..FILE.len() {
        assert_eq!(told(NetworkFile::parse(&FILE[..at])).0, Truncated);
        for bit in 0..8 {
            let mut bytes = FILE.to_vec();
            bytes[at] ^= 1 << bit;
            let (kind, _) = told(NetworkFile::parse(&bytes));
            assert!(at < 16 || kind == Damaged, "byte {at} gave {kind:?}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    let last_weight = FILE.len() - 8;
    let cases = [
        (b"near,hurt".to_vec(), NotANetwork, "this is not a network file, such as `walkon-lab train` writes"),
        (
            rewritten(8, 2),
            NewerVersion,
            "the network is in format 2, and this walkon reads up to 1: update walkon",
        ),
        (FILE[..50].to_vec(), Truncated, "the network file is cut short: it has 50 of its 103 bytes"),
        ([FILE, b"\n"].concat(), Damaged, "the network is damaged: the file is longer than it says"),
        (rewritten(20, u32::MAX), Damaged, "the network is damaged: it holds less than its shape needs"),
        (rewritten(20, 1), Damaged, "the network is damaged: it holds more than its shape needs"),
        (
            rewritten(last_weight, f32::NAN.to_bits()),
            BadNumber,
            "the network's weight at index 8 is NaN or infinite",
        ),
    ];
    for (bytes, kind, message) in cases {
        assert_eq!(told(NetworkFile::parse(&bytes)), (kind, message.into()));
    }
}
