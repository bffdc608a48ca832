//! Fields: a command, its stdout and its stderr. Each input is read with every way of ending.
#![no_main]

use output::{CommandStatus, MAX_FAILURES, ObservationKind, ObserveRequest, observe};
use symgraft_fuzz::fields;

const ENDINGS: [(CommandStatus, Option<i64>); 4] = [
    (CommandStatus::Exited, Some(0)),
    (CommandStatus::Exited, Some(1)),
    (CommandStatus::TimedOut, None),
    (CommandStatus::Cancelled, None),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [command, stdout, stderr] = fields(data);
    let mut request = ObserveRequest { command, stdout, stderr, status: CommandStatus::Running, exit_code: None };
    for ending in ENDINGS {
        (request.status, request.exit_code) = ending;
        let observed = observe(&request);
        assert!(!observed.next.is_empty());
        assert!(observed.failures.len() <= MAX_FAILURES);
        for failure in &observed.failures {
            assert!(failure.message.chars().count() < 700 && !failure.message.contains('\n'), "{failure:?}");
            assert!(failure.places.iter().all(|place| !place.path.is_empty() && place.line != Some(0)), "{failure:?}");
        }
        match observed.kind {
            ObservationKind::Passed => {
                assert_eq!(request.exit_code, Some(0));
                assert!(observed.failures.is_empty(), "{observed:?}");
                assert!(observed.tests.is_none_or(|tests| tests.passed > 0 && tests.failed == 0), "{observed:?}");
            }
            ObservationKind::NoTests => assert!(observed.tests.is_some_and(|tests| tests.failed == 0), "{observed:?}"),
            kind => assert_eq!(kind == ObservationKind::TimedOut, request.status == CommandStatus::TimedOut),
        }
    }
    // Whatever was printed before it, a failed summary at the end is never a pass.
    request.stderr += "\nTests:       1 failed, 1 total\n";
    (request.status, request.exit_code) = ENDINGS[0];
    assert_ne!(observe(&request).kind, ObservationKind::Passed);
});
