pulldesk_add_library(register_samples SOURCES Samples.cpp PUBLIC pulldesk::registers LINK external::libzip)

pulldesk_add_test(TestColumns LINK pulldesk::register_samples)
pulldesk_add_test(TestDates LINK pulldesk::register_samples)
pulldesk_add_test(TestNumberFormat LINK pulldesk::registers)
pulldesk_add_test(TestSheetsAndRows LINK pulldesk::register_samples)
pulldesk_add_test(TestTableExport LINK pulldesk::register_samples)
pulldesk_add_test(TestTextImport LINK pulldesk::register_samples)
pulldesk_add_test(TestXlsxImport LINK pulldesk::register_samples)
