//! Conversions between the driver's values and errors and the store's.

use std::error::Error;

use tokio_postgres::error::SqlState;
use tokio_postgres::types::private::BytesMut;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use crate::store::StoreError;
use crate::store::database::Datum;

pub(super) fn values(row: &tokio_postgres::Row) -> Result<Vec<Datum>, tokio_postgres::Error> {
    let datum = |(index, column): (usize, &tokio_postgres::Column)| {
        let datum = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<i64>>(index)?.map(Datum::Integer),
            Type::FLOAT8 => row.try_get::<_, Option<f64>>(index)?.map(Datum::Real),
            Type::BYTEA => row.try_get::<_, Option<Vec<u8>>>(index)?.map(Datum::Bytes),
            Type::VOID => None,
            _ => row.try_get::<_, Option<String>>(index)?.map(Datum::Text),
        };
        Ok(datum.unwrap_or(Datum::Null))
    };
    row.columns().iter().enumerate().map(datum).collect()
}

impl ToSql for Datum {
    fn to_sql(
        &self,
        kind: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) => number.to_sql_checked(kind, out),
            Self::Real(number) => number.to_sql_checked(kind, out),
            // PostgreSQL refuses a NUL. None is ever stored, but a player can ask for one.
            Self::Text(text) => text.replace('\0', "\u{fffd}").to_sql_checked(kind, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(kind, out),
            Self::Integers(numbers) => numbers.to_sql_checked(kind, out),
            Self::Texts(texts) => texts.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        match error.as_db_error() {
            Some(error)
                if [SqlState::UNIQUE_VIOLATION, SqlState::LOCK_NOT_AVAILABLE]
                    .contains(error.code()) =>
            {
                Self::Conflict
            }
            // Its detail is left out, since that may quote a row.
            Some(error) => Self::Unavailable(error.message().into()),
            None => Self::Unavailable(match error.source() {
                Some(cause) => format!("{error}: {cause}"),
                None => error.to_string(),
            }),
        }
    }
}
