//! What `mask` hides, and what it leaves.

use hadoop_jni::{TextBuf, testing};

#[track_caller]
fn assert_masks<T: AsRef<[u8]>>(cases: impl IntoIterator<Item = (T, T)>) {
    let mut mask = testing::function(JNITest::exports(), "mask").unwrap();
    for (line, expected) in cases {
        let masked: Option<TextBuf> = mask.apply(TextBuf::from(line.as_ref())).unwrap();
        assert_eq!(masked, Some(expected.as_ref().into()));
    }
}

#[test]
fn hides_each_issuer_and_grouping() {
    let cards = [
        "4222222222222",
        "5555-5555-5555-4444",
        "2223 0031 2200 3222",
        "3782 822463 10005",
        "3056 930902 5904",
        "6011111111111117",
        "3530111333300000",
        "620550 0000000000004",
        "4111 1111-1111 1111",
        "4111 - 1111 - 1111 - 1111",
        "4111.1111.1111.1111",
        "4111+1111+1111+1111",
        "4111%201111%201111%201111",
        "4111\u{A0}1111\u{202F}1111\u{2013}1111",
        "41 11 11 11 11 11 11 11",
    ];
    assert_masks(cards.map(|card| (card, "[card]")));
}

#[test]
fn finds_a_card_among_other_numbers() {
    let contexts = [
        "2026-03-01 # approved",
        "2026-03-01 10:20:30 #",
        "ref 123456 # 1226",
        "card_#_ok",
        "cc#x",
        "%22#%22",
        "paid%20#",
        r"\u0022#\u0022",
        "20260301.#.pdf",
        "#,#",
    ];
    for card in ["4111111111111111", "4111 1111 1111 1111", "3782-822463-10005"] {
        assert_masks(contexts.map(|line| (line.replace('#', card), line.replace('#', "[card]"))));
    }
}

#[test]
fn leaves_no_part_of_secrets_that_overlap() {
    assert_masks([
        // The first four groups are a valid number too.
        ("4008 4111 1111 1111 1111", "[card]"),
        ("4111 1111 1111 1111@example.org", "[card]"),
        ("anna4111111111111111@example.org", "[email]"),
    ]);
}

#[test]
fn hides_whole_addresses() {
    let addresses = [
        "a.b+c@mail.example.org",
        "josé@example.org",
        "jose\u{301}@bücher.example",
        "o'neil@example.org",
        "r&d@example.org",
        "иван@пример.рф",
        "用户@例子.广告",
        "a@example.xn--p1ai",
        "\"anna b\"@example.org",
        "root@192.0.2.1",
        "root@[IPv6:2001:db8::1]",
        "anna%40example.org",
        "jos%C3%A9%2Bx%40b%C3%BCcher%2Eexample",
        r"jos\u00e9\u0040b\u00fccher.example",
        "anna&#64;example.org",
        "anna＠example.org",
    ];
    assert_masks(addresses.map(|address| (address, "[email]")));
}

#[test]
fn keeps_what_stands_around_an_address() {
    let contexts =
        ["'#'", "“#”", "<#>.", "/a?to=#&b=1", "{\"to\":\"#\"}", "请联系#谢谢", "\u{FEFF}#,#"];
    assert_masks(
        contexts.map(|line| (line.replace('#', "anna@example.org"), line.replace('#', "[email]"))),
    );
}

#[test]
fn reads_latin_1_and_keeps_other_bytes() {
    assert_masks::<&[u8]>([(
        &b"\xFF jos\xE9@b\xFCcher.example \xE9"[..],
        &b"\xFF [email] \xE9"[..],
    )]);
}

#[test]
fn leaves_what_is_no_secret() {
    let lines = [
        "4111 1111 1111 1112",
        "1234 5678 1234 5670",
        r#"{"at":1772359200123,"score":0.4111111111111111}"#,
        "20260301102030 2026-03-01 10 20 30 200 512",
        "12345678-1234-4321-a66c-f2db26efb20c",
        "941111111111111111111",
        "4111.111111111111",
        "4111,1111,1111,1111",
        r#"@anna lodash@4.17.21 {"domain":"@example.org"}"#,
    ];
    assert_masks(lines.map(|line| (line, line)));
}
