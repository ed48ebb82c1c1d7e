//! A request as JSON, which is all that a binding to another language needs.

use serde_json::{Map, Value as Json};

use super::task::{FigureSource, Task};
use super::{Job, Request};
use crate::error::{Error, Result};
use crate::options::json_table::TOP;
use crate::options::spec;
use crate::options::toml_table::{Table, Value, key_of};

impl Request {
    /// Reads an object whose members are the `job` and what [`set`](Self::set) takes. Without a
    /// job, it is `render`.
    ///
    /// Names may have `_` for `-`. A list stands for its items with commas between them, or for
    /// several of `hole`, `vary`, `section` or `logo`, and `null` leaves an option out. `board` and `paper` may be
    /// pairs, and `region` and `matrix` lists of rows. An item of `vary` may be an object, such as
    /// `{"style": ["solid", "line"]}`, and `figure` an object with the keys of a figure file.
    ///
    /// This fails only on what is no such object, or on an unknown job.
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
        let mut members: Map<String, Json> = serde_json::from_str(text).map_err(|error| {
            Error::invalid(format!(
                "cannot read the request: {error}; write an object such as {{\"k\": 3}}"
            ))
        })?;
        let job = match members.remove("job") {
            None | Some(Json::Null) => Job::Render,
            Some(job) => joined("job", &job)
                .and_then(|job| job.parse())
                .map_err(|error| error.about("job"))?,
        };
        let (mut request, known) = (Self::new(job), job.keys());
        for (name, json) in members.iter().filter(|(_, json)| !json.is_null()) {
            let key = key_of(name);
            request = match known.contains(&key.as_str()) {
                true => request.with_member(&key, json),
                // This refuses it under the name that it was given by.
                false => request.set(name, ""),
            };
        }
        Ok(request)
    }

    fn with_member(mut self, key: &str, json: &Json) -> Self {
        if let ("figure", Json::Object(members), Task::Figure { source, .. }) =
            (key, json, &mut self.task)
        {
            *source = Some(FigureSource::Data(Table::from_json(members, TOP)));
            return self;
        }
        match values(key, json) {
            Ok(values) => values.iter().fold(self, |request, value| request.set(key, value)),
            Err(error) => {
                self.problems.extend_from_slice(error.of_option(key).diagnostics());
                self
            }
        }
    }
}

/// What the command line would give for `key`, each after a flag of its own.
fn values(key: &str, json: &Json) -> Result<Vec<String>> {
    let mut all = Vec::new();
    match (key, json) {
        // `[2, 3]` is one cell.
        ("hole" | "vary", Json::Array(items)) if !items.first().is_some_and(Json::is_number) => {
            for item in items {
                all.extend(values(key, item)?);
            }
        }
        ("vary", Json::Object(varied)) => {
            for (name, choices) in varied {
                let key = key_of(name);
                for choice in
                    choices.as_array().map_or(std::slice::from_ref(choices), Vec::as_slice)
                {
                    all.push(format!("{key}={}", joined(&key, choice)?));
                }
            }
        }
        _ if spec(key).is_some_and(|spec| spec.repeats) => {
            all = Value::from_json(key, json, TOP).mentions()?;
            // An empty list removes a template's.
            all.push(String::new());
        }
        _ => all.push(joined(key, json)?),
    }
    Ok(all)
}

fn joined(key: &str, json: &Json) -> Result<String> {
    let text = Value::from_json(key, json, TOP).joined();
    text.map_err(|_| Error::invalid("it takes text, a number, a boolean or a list of those"))
}
