//! Memory stays near a file's size, whatever it repeats. benches/speed.rs times the same shapes.

use hexrules::record::Record;

include!("shapes.rs");

#[test]
fn memory_is_at_most_twenty_times_the_file() {
    for shape in SHAPES {
        let file = file_of(shape, 100_000);
        let memory = allocation_counter::measure(|| {
            Record::read_all(file.as_bytes(), None).unwrap().for_each(drop);
        });
        assert!(memory.bytes_max <= 20 * file.len() as u64, "{shape:?}: {memory:?}");
    }
}
