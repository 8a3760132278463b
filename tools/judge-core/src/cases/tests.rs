use super::*;
use crate::excerpt::printable;

pub fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Each case's name, with its expected text or its error.
fn opened(files: &[(&str, &[u8])]) -> Vec<String> {
    let folder = folder_with(files);
    let describe = |case: &Case| match case.open() {
        Ok((_, Expected::Answer(text))) => format!("{} = {}", case.name, printable(&text)),
        Ok((_, Expected::Refusal(text))) => format!("{} ! {}", case.name, printable(&text)),
        Err(error) => error.to_string(),
    };
    find(folder.path()).unwrap().iter().map(describe).collect()
}

/// Users have this stored, so it must open for good.
#[test]
fn format_1_opens_whole() {
    let files: [(&str, &[u8]); 10] = [
        ("t10.IN", b""),
        ("t10.Out", b"a\x1a"),
        ("t2.in", b""),
        ("t2.err", b"b"),
        ("v1.2/x.y.in", b""),
        ("v1.2/x.y.out", b"c"),
        ("README.md", b""),
        ("._t2.in", b""),
        (".git/z.in", b""),
        ("v1.2/gen.py", b""),
    ];
    assert_eq!(opened(&files), ["t2 ! b", "t10 = a", "v1.2/x.y = c"]);
}

/// Users have these stored too.
#[test]
fn every_layout_opens_whole() {
    for (input, answer, name) in [
        ("data/secret/1.in", "data/secret/1.ans", "data/secret/1"),
        ("in/small_00.in", "out/small_00.out", "small_00"),
        ("A/in/group/x.txt", "A/out/group/x.txt", "A/group/x"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("task.dummy.in.1a", "task.dummy.out.1a", "task.dummy.1a"),
        ("input1.txt", "output1.txt", "input1"),
        ("input/input01.txt", "output/output01.txt", "input01"),
    ] {
        let strays = ["notes.txt", "1", "input.txt", "x.in.bak", "x.out.bak"];
        let mut files = strays.map(|name| (name, &b""[..])).to_vec();
        files.extend([(input, &b""[..]), (answer, b"a")]);
        assert_eq!(opened(&files), [format!("{name} = a")]);

        let other = |path: &str| path.replace(['0', '1'], "7").replace("/x", "/y");
        for (alone, missing) in [(input, answer), (answer, input)] {
            let alone = other(alone);
            let missing = other(missing);
            let cases = opened(&[&files[..], &[(&alone, b"")]].concat());
            assert!(
                cases.len() == 2 && cases.concat().contains(&format!("add {missing}")),
                "{cases:?}"
            );
        }
    }
}

#[test]
fn an_ans_is_never_passed_over() {
    let files: [(&str, &[u8]); 4] =
        [("a.in", b""), ("a.out", b"1"), ("a.ans", b"2"), ("3.ans", b"")];
    let [lone, both] = &opened(&files)[..] else { panic!() };
    assert_eq!(lone, "3 has no input: add 3.in");
    assert!(both.contains("a.ans and ") && both.ends_with("a.out differ: keep one"), "{both}");
}

#[test]
fn a_sol_must_agree_with_an_out() {
    let [both] = &opened(&[("a.in", b""), ("a.out", b"1"), ("a.sol", b"2")])[..] else { panic!() };
    assert!(both.contains("a.out and ") && both.ends_with("a.sol differ: keep one"), "{both}");
}

#[test]
fn a_packages_own_tests_are_skipped() {
    let files: [(&str, &[u8]); 9] = [
        ("a.in", b""),
        ("a.out", b"out"),
        ("a.ans", b"out"),
        ("invalid_input/b.in", b""),
        ("invalid_input/ours.in", b""),
        ("invalid_input/ours.err", b"no"),
        ("invalid_output/c.in", b""),
        ("invalid_output/c.ans", b""),
        ("invalid_output/c.out", b""),
    ];
    assert_eq!(opened(&files), ["a = out", "invalid_input/ours ! no"]);
}

#[test]
fn a_file_with_no_partner_or_two_is_an_error() {
    let files = ["a.in", "b.out", "c.in", "c.out", "c.err"].map(|name| (name, &b""[..]));
    let expected = [
        "a has no answer: add a.out, or run `cargo judge record`",
        "b has no input: add b.in",
        "c has both an answer and an .err file: delete one of them",
    ];
    assert_eq!(opened(&files), expected);
}

#[test]
fn an_answer_in_utf16_is_an_error() {
    let errors = opened(&[("a.in", b""), ("a.out", b"\xFF\xFE1\0")]);
    assert!(errors[0].ends_with("a.out is UTF-16: save it as UTF-8"), "{errors:?}");
}

#[test]
fn an_empty_or_missing_folder_says_what_to_add() {
    let empty = tempfile::tempdir().unwrap();
    for folder in [empty.path(), &empty.path().join("missing")] {
        let error = find(folder).err().unwrap().to_string();
        assert!(error.contains("sample-1.in") && error.contains("sample-1.out"), "{error}");
    }
}

#[test]
fn other_files_are_named_where_there_are_no_cases() {
    let folder = folder_with(&[("question0.txt", b""), ("reply0.txt", b"")]);
    let error = find(folder.path()).err().unwrap().to_string();
    assert!(error.contains("not run   question0.txt, reply0.txt\n"), "{error}");
}

#[test]
fn paths_that_differ_only_in_their_words_are_a_case() {
    for (input, answer, name) in [
        ("2.in.txt", "2.out.txt", "2"),
        ("in2.txt", "ans2.txt", "in2"),
        ("input.txt", "output.txt", "input"),
        ("sample_input_2.txt", "sample_output_2.txt", "sample_input_2"),
        ("2.input", "2.output", "2"),
        ("2.in", "2.Answer", "2"),
        ("INPUT 2.TXT", "Out 2.txt", "input 2"),
        ("Input/2", "Output/2", "2"),
        ("2/in", "2/ans", "2/in"),
        ("in/built-in.txt", "ans/built-in.txt", "built-in"),
        ("inputs/1.txt", "outputs/1.txt", "1"),
        ("input.txt", "expected.txt", "input"),
        ("b.stdin", "b.stdout", "b"),
        ("1.in", "1.sol", "1"),
        ("ok.in", "ok.ok", "ok"),
        ("예제-in.txt", "예제-out.txt", "예제-in"),
    ] {
        let files = [("z.in", &b""[..]), ("z.out", b""), (input, b""), (answer, b"a")];
        let cases = opened(&files);
        assert!(cases.len() == 2 && cases.contains(&format!("{name} = a")), "{cases:?}");
    }
}

#[test]
fn what_is_no_such_pair_is_listed() {
    let others = [
        ["a.in~", "a.out~"],
        ["a.in.statement", "a.ans.statement"],
        ["a.in.py", "a.sol.py"],
        ["gen_input.py", "gen_output.py"],
        ["input.md", "output.md"],
        ["input_validators/check.py", "output_validators/check.py"],
        ["input_validators/run", "output_validators/run"],
        ["big_input1.txt", "results/output1.txt"],
        ["input_format.txt", "notes.txt"],
        ["main.txt", "maout.txt"],
    ];
    let others = others.as_flattened();
    let names = others.iter().chain(&["a.in", "a.out", ".hidden"]);
    let folder = folder_with(&names.map(|&name| (name, &b""[..])).collect_vec());
    let found = contents(folder.path(), &Settings::default()).unwrap();
    assert_eq!(found.cases.len(), 1);
    assert!(found.others.iter().sorted().eq(others.iter().sorted()), "{:?}", found.others);
}

#[test]
fn a_contests_own_pair_outranks_other_answers_which_must_otherwise_agree() {
    let files = ["input1.txt", "output1.txt", "answer1.txt", "in2.txt", "out2.txt", "ans2.txt"];
    let cases = opened(&files.map(|name| (name, name.as_bytes())));
    assert!(cases[0].ends_with("out2.txt differ: keep one"), "{cases:?}");
    assert_eq!(cases[1..], ["input1 = output1.txt"]);

    let files = ["in/input.txt", "in/output.txt", "out/input.txt", "out/output.txt"];
    let cases = opened(&files.map(|name| (name, name.as_bytes())));
    assert_eq!(cases, ["input = out/input.txt", "output = out/output.txt"]);
}

#[test]
fn no_two_cases_have_one_name_and_a_bare_number_is_no_input() {
    let files = ["a.in", "a.out", "in/a.in", "out/a.out", "notes/2024"].map(|it| (it, &b"1"[..]));
    assert_eq!(opened(&files), ["a = 1", "in/a.in = 1"]);
}

#[test]
fn lone_inputs_in_gen_are_skipped_only_beside_in_and_out() {
    let files: [(&str, &[u8]); 6] = [
        ("sum/in/a.in", b""),
        ("sum/out/a.out", b"1"),
        ("sum/gen/a.in", b""),
        ("sum/gen/whole.in", b""),
        ("sum/gen/whole.out", b"2"),
        ("gen/lone.in", b""),
    ];
    let cases = opened(&files);
    assert!(cases[0].starts_with("gen/lone has no answer"), "{cases:?}");
    assert_eq!(cases[1..], ["sum/a = 1", "sum/gen/whole = 2"]);
}

/// The one case that lacks an answer, with its folder.
fn lone_case(others: [&str; 2], input: &str) -> (tempfile::TempDir, Case) {
    let folder = folder_with(&[others[0], others[1], input].map(|name| (name, &b""[..])));
    let lone = find(folder.path()).unwrap().into_iter().filter(Case::lacks_answer);
    let Ok(case) = lone.exactly_one() else { panic!("{input}") };
    (folder, case)
}

const SAMPLES: [&str; 2] = ["sample-1.in", "sample-1.out"];

#[test]
fn a_new_answer_is_named_as_its_layout_wants_but_ends_in_out_or_ans() {
    for (others, input, answer) in [
        (SAMPLES, "x.y.in", "x.y.out"),
        (["vip-in.in", "vip-in.out"], "vip-out.in", "vip-out.out"),
        (SAMPLES, "in/a.in", "out/a.out"),
        (["in/a.in", "in/a.out"], "in/b.in", "in/b.out"),
        (["sample/1.in", "sample/1.ans"], "secret/1.in", "secret/1.ans"),
        (["1.in", "1.sol"], "2.in", "2.out"),
    ] {
        let (folder, case) = lone_case(others, input);
        assert_eq!(case.new_answer_file().unwrap(), folder.path().join(answer));
        assert_eq!(case.answer_remedy(), format!("add {answer}, or run `cargo judge record`"));
    }
}

#[test]
fn in_another_layout_the_missing_answer_is_only_named() {
    for (others, input, answer) in [
        (["in/a.txt", "out/a.txt"], "in/b.txt", "out/b.txt"),
        (SAMPLES, "tests/01", "tests/01.a"),
        (SAMPLES, "task.in.1a", "task.out.1a"),
        (SAMPLES, "input1.txt", "output1.txt"),
        (["in1.txt", "ans1.txt"], "in2.txt", "ans2.txt"),
        (["1.in.txt", "1.out.txt"], "big.in.txt", "big.out.txt"),
        (SAMPLES, "input/input01.txt", "output/output01.txt"),
    ] {
        let (_folder, case) = lone_case(others, input);
        assert!(!case.is_recordable(), "{input}");
        assert_eq!(case.answer_remedy(), format!("add {answer}"));
    }
}

#[test]
fn a_stray_file_may_be_an_answer_if_it_is_named_after_the_input() {
    for (input, stray, is_namesake) in [
        ("t1.in", "t1.key", true),
        ("t1.in", "T1_expected.txt", true),
        ("t1.in", "results/right-t1.txt", true),
        ("t1.in", "t1_true.out", true),
        ("input1.in", "expected1.txt", true),
        ("input.in", "expected.txt", true),
        ("t1.in", "t10.out", false),
        ("t1.in", "test1.txt", false),
        ("input.in", "notes.txt", false),
        ("txt.in", "notes.txt", false),
    ] {
        let (_folder, case) = lone_case([stray, "README.md"], input);
        assert_eq!(case.possible_partner.as_deref(), is_namesake.then_some(stray), "{input}");
    }
}

#[test]
fn twin_folders_decide_each_files_side() {
    let files =
        ["in/point_in.txt", "in/point_out.txt", "in/ball_in_01", "in/ball_ok_01", "out/.keep"];
    let cases = opened(&files.map(|name| (name, &b""[..])));
    assert_eq!(cases.len(), 4);
    for name in ["point_in.txt", "point_out.txt", "ball_in_01", "ball_ok_01"] {
        assert!(cases.concat().contains(&format!("no answer: add out/{name}")), "{cases:?}");
    }

    let files = ["in/a.in", "in/a.out", "out/b.in", "out/b.out", "out/c.in", "out/input1.txt"];
    let cases = opened(&files.map(|name| (name, name.as_bytes())));
    assert_eq!(cases[..2], ["in/a = in/a.out", "input1 has no input: add in/input1.txt"]);
    assert_eq!(cases[2], "out/b = out/b.out");
    assert!(cases[3].starts_with("out/c has no answer"), "{cases:?}");
}

#[test]
fn a_file_with_no_extension_is_set_aside_only_as_a_packages_script_or_a_projects_file() {
    let others = [
        "input_files/README",
        "input_validators/check/build",
        "input_visualizer/run",
        "output_files/README",
        "output_validators/check/build",
        "output_visualizer/run",
        "sol/correct",
    ];
    let cases = ["in/run", "out/run", "test_in/run", "test_out/run"];
    let files = others.iter().chain(&cases).map(|&name| (name, &b""[..])).collect_vec();
    let found = contents(folder_with(&files).path(), &Settings::default()).unwrap();
    assert_eq!(found.cases.iter().map(|case| &case.name).collect_vec(), ["run", "test_in/run"]);
    assert!(found.others.iter().sorted().eq(others.iter()), "{:?}", found.others);
}
