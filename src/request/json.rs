//! A request as JSON, which is all that a binding to another language needs.

use serde_json::{Map, Value};

use super::{Job, Request};
use crate::error::{Error, Result};

/// The keys of which a list gives several, and not one value with commas.
const REPEATED_KEYS: [&str; 2] = ["hole", "vary"];

impl Request {
    /// Reads an object whose members are the `job` and what [`set`](Self::set) takes. Without a
    /// job, it is `render`.
    ///
    /// Names may have `_` for `-`. A list stands for its items with commas between them, or for
    /// several of `hole` or `vary`, and `null` leaves an option out. This fails only on what is no
    /// such object, or on an unknown job.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use triomino::{Memory, Request};
    ///
    /// let request = Request::from_json(r#"{"k": 3, "defect": [1, 6], "cell": 10, "margin": 0}"#)?;
    /// assert_eq!(request.picture(Arc::new(Memory::new()))?.pixel_size(), (80, 80));
    /// # Ok::<(), triomino::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        let mut members: Map<String, Value> = serde_json::from_str(text).map_err(|error| {
            Error::invalid(format!(
                "cannot read the request: {error}; write an object such as {{\"k\": 3}}"
            ))
        })?;
        let job = match members.remove("job") {
            None | Some(Value::Null) => Job::Render,
            Some(job) => {
                joined(&job).and_then(|job| job.parse()).map_err(|error| error.about("job"))?
            }
        };
        let mut request = Self::new(job);
        for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
            let key = name.to_lowercase().replace('_', "-");
            let items = match value {
                // `[2, 3]` is one cell.
                Value::Array(items)
                    if REPEATED_KEYS.contains(&key.as_str())
                        && !items.first().is_some_and(Value::is_number) =>
                {
                    items
                }
                one => std::slice::from_ref(one),
            };
            for item in items {
                match joined(item) {
                    Ok(text) => request = request.set(&key, text),
                    Err(error) => {
                        request.problems.extend_from_slice(error.of_option(&key).diagnostics())
                    }
                }
            }
        }
        Ok(request)
    }
}

/// A value as the command line would give it.
fn joined(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Array(items) => Ok(items.iter().map(joined).collect::<Result<Vec<_>>>()?.join(",")),
        Value::Null | Value::Object(_) => {
            Err(Error::invalid("it takes text, a number, a boolean or a list of those"))
        }
    }
}
