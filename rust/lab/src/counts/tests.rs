use super::Counts;
use weald_sim::Settings;

const DEER: u8 = 0;
const WOLF: u8 = 1;

fn read_from(text: &str, first_year: Option<i32>) -> Result<Counts, String> {
    Counts::from_csv(text.as_bytes(), &Settings::built_in("forest").unwrap(), first_year)
        .map_err(|error| error.to_string())
}

/// Each as its species, its month since the founding, and its number.
fn read(text: &str) -> Vec<(u8, i64, f64)> {
    let counts = read_from(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    counts.all.iter().map(|count| (count.species, (12.0 * count.years + 1e-6) as i64, count.heads)).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = [(DEER, 0, 1200.0), (WOLF, 0, 20.5), (DEER, 24, 950.0)];
    for text in [
        "year,deer,wolf\n1959,1200,20.5\n1961,950,\n",
        "\u{feff}Deer and wolves, by year\r\n\r\n;Year;Number of Wolves;DEER\r\n;;;\r\n;1961;NA;950\r\n;1959;20,5;1.200\r\n",
        "Date\tDeerCount\twolves\tnotes\r1 April 1959\t1 200\t20.5\tfog\rApr 1, 1961\t950\t-\rTotal\t2150\t20.5\rSource: us",
        "date,deer,wolf\n04/13/1959 12:00,\"1,200\",20.5\n04/01/1961 08:30,950,\n",
        "date|deer|wolf\n01.04.1959|1200|20.5\n1961-04-01T00:00:00Z|950|\n",
        "tick,species,count,year,month\n0,deer,1200,1,4\n0,wolf,20.5,1,4\n21600,deer,950,3,4\n0,elk,3,1,4\n",
        "year,species,count\n(AD),,(heads)\n1959,deer,1200\n1959,Wolves,20.5\n1961,deer,950",
        "year,deer,wolf\n0,1200,20.5\n2,950,\n",
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn dates_keep_their_season_and_the_world_can_begin_in_any_year() {
    assert_eq!(read("date,deer\n1960-01-15,5\n1960-07,6"), [(DEER, 9, 5.0), (DEER, 15, 6.0)]);
    let counts = read_from("year,deer,deer_low,bison\n1950,1,0,0\n1960,2,0,0", Some(1955)).unwrap();
    assert_eq!((counts.all.len(), counts.years(), counts.first_year), (1, 5.0, Some(1955)));
    assert_eq!(
        counts.notes,
        ["these columns are left out: `deer_low`, `bison`", "the counts from before April 1955 are left out"]
    );
}

#[test]
fn what_is_wrong_or_unclear_is_refused_with_its_line() {
    let long = format!("year,deer\n{}", "1,1\n".repeat(20_001));
    for (text, cause) in [
        ("year,rabbits\n1959,3", "a species of this world: deer, wolf"),
        ("year,deer\n", "no counts"),
        ("year,deer\n\n1959,3\n1960,many", "line 4: `many` is not a count"),
        ("year,deer\n1959,-3", "line 2: `-3` is not a count"),
        ("year,deer\n1959,inf", "line 2: `inf` is not a count"),
        ("year,deer\n1959,1,200", "line 2: `200` has no heading"),
        ("year;deer\n1959;1.200", "line 2: `1.200` could be 1.2 or 1200"),
        ("year,deer\n1959,3\nlater,4", "line 3: `later` is not a year"),
        ("date,deer\n01/04/1959,3", "line 2: in `1/4/1959` it is not clear which is the month"),
        ("date,deer\n01/04/59,3", "line 2: `01/04/59` is not a year"),
        ("week,deer\n1,3", "line 2: the times must be years or dates, not `week`"),
        ("year,deer north,deer south\n1959,3,4", "line 1: `deer north` and `deer south` could each be"),
        (&long, "more than 20000 counts"),
    ] {
        let error = read_from(text, None).unwrap_err();
        assert!(error.contains(cause), "expected {cause:?}, and got {error:?}");
    }
}
