//! What a problem's URL says: its site, its name, and which problem it is.

use crate::workspace::sites::Sites;
use itertools::Itertools;
use url::Url;

/// Parts of a host or a path that say nothing about the problem.
const FILLER: &str = "ac challenges co com contest contests description edu en index judge net no \
                      oj org problem problems problemset ru statement task tasks www";
/// This leaves room for a number that tells two problems apart.
const LONGEST_NAME: usize = 56;

#[derive(Default)]
pub struct Address {
    pub site: Option<String>,
    pub name: String,
    /// Equal for two URLs of one problem.
    pub identity: String,
    /// It fits one of its site's patterns, so it is certain to be one problem's own.
    pub is_known: bool,
}

impl Address {
    /// `None` unless it is a web address.
    pub fn of(url: &str, sites: &Sites) -> Option<Self> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        let host = url.host_str()?.trim_start_matches("www.");
        let path = url.path_segments()?.filter(|segment| !segment.is_empty()).collect_vec();
        let mut site = None;
        for (candidate, [pattern, name]) in sites.urls() {
            let mut pattern = pattern.split('/');
            let domain = pattern.next()?;
            if host != domain && !host.ends_with(&format!(".{domain}")) {
                continue;
            }
            site = Some(candidate.to_owned());
            if let Some(identity) = fill(name, &pattern.collect_vec(), &path) {
                let name = slug(&identity.replace(['{', '}'], ""));
                return Some(Self {
                    site,
                    name,
                    identity: identity.to_lowercase(),
                    is_known: true,
                });
            }
        }
        let values = url.query_pairs().map(|(_, value)| value.into_owned()).collect_vec();
        let (query, fragment) =
            (url.query().unwrap_or_default(), url.fragment().unwrap_or_default());
        let parts =
            path.iter().copied().chain(values.iter().map(|it| &**it)).chain(fragment.split('/'));
        let parts = parts.map(|part| part.trim_end_matches(".php").trim_end_matches(".html"));
        let parts = parts.filter(|part| is_telling(part)).collect_vec();
        let owner = host.rsplit('.').skip(1).find(|label| is_telling(label)).unwrap_or(host);
        Some(Self {
            site,
            name: slug(&format!("{owner}-{}", parts[parts.len().saturating_sub(2)..].join("-"))),
            identity: format!("{host}:{:?}/{}?{query}#{fragment}", url.port(), path.join("/")),
            is_known: false,
        })
    }
}

/// `name` with each `{part}` of the pattern holding what the path has there, braces and all.
fn fill(name: &str, pattern: &[&str], path: &[&str]) -> Option<String> {
    let mut pairs = pattern.iter().zip(path);
    let filled =
        pairs.try_fold(name.to_owned(), |name, (wanted, found)| match wanted.starts_with('{') {
            true => Some(name.replace(wanted, &format!("{{{found}}}"))),
            false => (wanted == found).then_some(name),
        });
    filled.filter(|_| pattern.len() == path.len())
}

fn is_telling(part: &str) -> bool {
    let part = part.to_lowercase();
    !part.is_empty() && !part.starts_with("view") && !FILLER.split(' ').any(|word| word == part)
}

/// Any text as the name of a crate.
pub fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.map(str::to_ascii_lowercase).join("-");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert_str(0, "problem-");
    }
    name.truncate(LONGEST_NAME);
    name.trim_end_matches('-').into()
}

#[test]
fn a_url_gives_the_name_and_the_site() {
    let sites = Sites::read(std::path::Path::new("no such folder")).unwrap();
    for (url, name, site) in [
        ("www.acmicpc.net/problem/1000", "boj-1000", "boj"),
        ("www.acmicpc.net/contest/problem/12/3", "boj-contest-12-3", "boj"),
        ("codeforces.com/contest/1804/problem/F?locale=en", "cf-1804f", "codeforces"),
        ("m1.codeforces.com/problemset/problem/1804/E2/", "cf-1804e2", "codeforces"),
        ("codeforces.com/gym/104000/problem/A", "cf-104000a", "codeforces"),
        ("codeforces.com/group/xY/contest/2222/problem/B", "cf-2222b", "codeforces"),
        ("atcoder.jp/contests/abs/tasks/abc300_a", "abc300-a", "atcoder"),
        ("open.kattis.com/contests/c/problems/hello", "kattis-hello", "kattis"),
        ("judge.yosupo.jp/problem/unionfind", "yosupo-unionfind", "library-checker"),
        ("cses.fi/problemset/task/1068/", "cses-1068", ""),
        ("usaco.org/index.php?page=viewproblem2&cpid=1234", "usaco-1234", ""),
        ("www.hackerrank.com/challenges/a-sum/problem", "hackerrank-a-sum", ""),
        ("vjudge.net/contest/55#problem/B", "vjudge-55-b", ""),
        ("notcodeforces.com/contest/1/problem/A", "notcodeforces-1-a", ""),
        ("127.0.0.1/../%2e%2e/", "problem-0", ""),
    ] {
        let address = Address::of(&format!("https://{url}"), &sites).unwrap();
        assert_eq!((&*address.name, &*address.site.unwrap_or_default()), (name, site));
    }
}
